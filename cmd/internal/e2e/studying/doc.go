// Package studying tests studies through the API, the pages and other instances.
package studying
