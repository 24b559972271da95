package markup

import (
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// MaxRemoteHTML is how many bytes of another server's HTML are read.
const MaxRemoteHTML = 100_000

// allowed is never changed after it is built, and is safe for concurrent use.
var allowed = bluemonday.NewPolicy().
	AllowElements("p", "br", "hr", "strong", "b", "em", "i", "u", "del", "s", "code", "pre", "blockquote", "ul", "ol", "li").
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

// clean parses on both sides of the allow-list, which sees only tokens: first to find headings,
// then to close whatever the removed elements left open.
func clean(markup string) string {
	root := parse(markup)
	for node := range root.Descendants() {
		if isHeading(node) {
			embolden(node)
		}
	}
	return strings.TrimSpace(render(parse(allowed.Sanitize(render(root)))))
}

// parse returns an element that holds the fragment. What is nested too deeply to parse is kept without its markup.
func parse(markup string) *html.Node {
	root := element(atom.Div)
	nodes, err := html.ParseFragment(strings.NewReader(markup), element(atom.Div))
	if err != nil {
		nodes = []*html.Node{{Type: html.TextNode, Data: html.UnescapeString(bluemonday.StrictPolicy().Sanitize(markup))}}
	}
	for _, node := range nodes {
		root.AppendChild(node)
	}
	return root
}

func render(root *html.Node) string {
	var out strings.Builder
	for node := range root.ChildNodes() {
		if err := html.Render(&out, node); err != nil {
			break
		}
	}
	return out.String()
}

func element(name atom.Atom) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: name, Data: name.String()}
}

func isHeading(node *html.Node) bool {
	switch node.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	default:
		return false
	}
}

func embolden(heading *html.Node) {
	bold := element(atom.Strong)
	for child := heading.FirstChild; child != nil; child = heading.FirstChild {
		heading.RemoveChild(child)
		bold.AppendChild(child)
	}
	heading.DataAtom, heading.Data = atom.P, "p"
	heading.AppendChild(bold)
}
