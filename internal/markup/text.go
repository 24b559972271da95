package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// PlainText is the words of some HTML, with a blank line between paragraphs.
func PlainText(markup string) string {
	var text textWriter
	text.walk(parse(markup), false)
	return text.out.String()
}

// Excerpt puts plain text on one line of at most limit characters, ending in an ellipsis if any were left out.
func Excerpt(text string, limit int) string {
	line := strings.Join(strings.Fields(text), " ")
	if utf8.RuneCountInString(line) <= limit {
		return line
	}
	return strings.TrimSpace(string([]rune(line)[:max(limit-1, 0)])) + "…"
}

// textWriter holds back white space until it knows that words follow.
type textWriter struct {
	out     strings.Builder
	pending string
}

func (w *textWriter) walk(node *html.Node, verbatim bool) {
	if node.Type == html.TextNode {
		w.write(node.Data, verbatim)
		return
	}
	gap := ""
	switch node.DataAtom {
	case atom.Script, atom.Style, atom.Template:
		return
	case atom.Br, atom.Li, atom.Tr:
		gap = "\n"
	case atom.P, atom.Div, atom.Pre, atom.Blockquote, atom.Ul, atom.Ol, atom.Hr, atom.Table:
		gap = "\n\n"
	case atom.Td, atom.Th:
		gap = " "
	default:
		if isHeading(node) {
			gap = "\n\n"
		}
	}
	w.separate(gap)
	for child := range node.ChildNodes() {
		w.walk(child, verbatim || node.DataAtom == atom.Pre)
	}
	w.separate(gap)
}

// separate keeps the widest of the gaps that meet between two words.
func (w *textWriter) separate(gap string) {
	if w.pending == "" || strings.Count(gap, "\n") > strings.Count(w.pending, "\n") {
		w.pending = gap
	}
}

func (w *textWriter) write(text string, verbatim bool) {
	if verbatim {
		text = strings.TrimRight(text, "\n")
	}
	for _, r := range text {
		if !verbatim && r <= unicode.MaxASCII && unicode.IsSpace(r) {
			w.separate(" ")
			continue
		}
		if w.out.Len() > 0 {
			w.out.WriteString(w.pending)
		}
		w.pending = ""
		w.out.WriteRune(r)
	}
}

// Paragraphs is plain text as HTML, with its line breaks kept and nothing in it interpreted.
func Paragraphs(text string) string {
	var out strings.Builder
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
			out.WriteString("<p>" + strings.ReplaceAll(html.EscapeString(paragraph), "\n", "<br>") + "</p>")
		}
	}
	return out.String()
}
