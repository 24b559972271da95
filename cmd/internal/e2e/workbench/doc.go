// Package workbench tests comparing prompts, worked examples and images, from the back ends to the browser.
package workbench
