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
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		switch kind {
		case html.TextToken:
			text.write(string(tokens.Text()))
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			name, _ := tokens.TagName()
			text.tag(atom.Lookup(name), kind != html.EndTagToken)
		default:
		}
	}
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
	// verbatim and unseen are true inside <pre>, and inside what a browser does not show.
	verbatim, unseen bool
}

func (w *textWriter) tag(name atom.Atom, opens bool) {
	switch name {
	case atom.Script, atom.Style, atom.Template:
		w.unseen = opens
	case atom.Br, atom.Li, atom.Tr:
		w.separate("\n")
	case atom.Pre:
		w.verbatim = opens
		w.separate("\n\n")
	case atom.P, atom.Div, atom.Blockquote, atom.Ul, atom.Ol, atom.Hr, atom.Table, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.separate("\n\n")
	case atom.Td, atom.Th:
		w.separate(" ")
	default:
	}
}

// separate keeps the widest of the gaps that meet between two words.
func (w *textWriter) separate(gap string) {
	if w.pending == "" || strings.Count(gap, "\n") > strings.Count(w.pending, "\n") {
		w.pending = gap
	}
}

func (w *textWriter) write(text string) {
	if w.unseen {
		return
	}
	if w.verbatim {
		text = strings.TrimRight(text, "\n")
	}
	for _, r := range strings.ReplaceAll(text, "\x00", "") {
		if !w.verbatim && r <= unicode.MaxASCII && unicode.IsSpace(r) {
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
