// Package docs lets the product serve the members' guide.
package docs

import "embed"

// Members is the guide, in Markdown. It links to no other page of the manual, as those are not served.
//
//go:embed members.md
var Members []byte

// Pictures holds the guide's screenshots.
//
//go:embed pictures/member-*.png
var Pictures embed.FS
