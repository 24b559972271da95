// Package capturing tests catching a harm where it happens: the browser extension, screenshots, and the help that follows.
package capturing
