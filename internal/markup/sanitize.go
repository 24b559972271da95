package markup

import (
	"strings"

	"github.com/microcosm-cc/bluemonday"
)

// MaxRemoteHTML is how many bytes of another server's HTML are read.
const MaxRemoteHTML = 100_000

// allowed is never changed after it is built, and is safe for concurrent use.
var allowed = bluemonday.NewPolicy().
	AllowElements("p", "br", "hr", "strong", "b", "em", "i", "u", "del", "s", "code", "pre", "blockquote", "ul", "ol", "li").
	AllowElements("h1", "h2", "h3", "h4", "h5", "h6").
	AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol").
	AllowAttrs("href").OnElements("a").
	AllowURLSchemes("http", "https", "mailto").
	RequireNoFollowOnLinks(true).
	RequireNoReferrerOnLinks(true)

// Sanitize keeps the text, links and simple formatting of another server's HTML, and nothing that runs or loads.
// Every element in the result is closed. What lies past MaxRemoteHTML is replaced by an ellipsis.
func Sanitize(remote string) string {
	if len(remote) > MaxRemoteHTML {
		remote = strings.ToValidUTF8(remote[:MaxRemoteHTML], "") + "…"
	}
	return clean(strings.ToValidUTF8(remote, "\uFFFD"))
}

func clean(markup string) string {
	return strings.TrimSpace(balance(allowed.Sanitize(strings.ReplaceAll(markup, "\x00", ""))))
}
