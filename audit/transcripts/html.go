package transcripts

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"auditorium/models"
)

// htmlText turns an answer's HTML into plain text that keeps its paragraphs, lists, table rows and code.
func htmlText(markup string) string {
	var w textWriter
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			w.text(tokens.Text())
		} else if name, _ := tokens.TagName(); name != nil {
			w.tag(atom.Lookup(name), kind != html.EndTagToken)
		}
	}
	return strings.TrimSpace(string(w.out))
}

var htmlImage, htmlLink = regexp.MustCompile(`(?i)<img\s`), regexp.MustCompile(`(?i)<a\s[^>]*href`)

// htmlOmissions marks what htmlText cannot keep: pictures, and where links lead.
func htmlOmissions(markup string) (marks []models.Omission) {
	if htmlImage.MatchString(markup) {
		marks = append(marks, omitted(models.OmittedAttachment, ""))
	}
	if htmlLink.MatchString(markup) {
		marks = append(marks, omitted(models.OmittedCitation, ""))
	}
	return marks
}

// inlineText drops the tags from one line and leaves its spacing as it was typed.
func inlineText(markup string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			text.Write(tokens.Text())
		}
	}
	return text.String()
}

type textWriter struct {
	out            []byte
	hidden, inCode bool
	// justMarked is set between a list item's mark and its first words, which must share a line.
	justMarked bool
	// lists holds the next number of each open list, or zero for one with bullets.
	lists []int
}

func (w *textWriter) text(text []byte) {
	if w.hidden {
		return
	}
	for _, c := range text {
		switch {
		case w.inCode || c > ' ':
			w.out, w.justMarked = append(w.out, c), false
		case len(w.out) > 0 && w.out[len(w.out)-1] > ' ':
			w.out = append(w.out, ' ')
		}
	}
}

func (w *textWriter) tag(name atom.Atom, opens bool) {
	switch name {
	case atom.Script, atom.Style:
		w.hidden = opens
	case atom.Br:
		w.out = append(bytes.TrimRight(w.out, " "), '\n')
	case atom.Pre:
		w.fence(opens)
	case atom.Ul, atom.Ol:
		w.list(name, opens)
	case atom.Li:
		if opens {
			w.item()
		}
	case atom.Tr:
		w.breakLines(1)
	case atom.Td, atom.Th:
		if opens && len(w.out) > 0 && w.out[len(w.out)-1] != '\n' {
			w.out = append(bytes.TrimRight(w.out, " "), " | "...)
		}
	case atom.P, atom.Div, atom.Blockquote, atom.Table, atom.Hr, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.endBlock()
	}
}

func (w *textWriter) endBlock() {
	switch {
	case w.inCode, w.justMarked:
	case len(w.lists) > 0:
		w.breakLines(1)
	default:
		w.breakLines(2)
	}
}

func (w *textWriter) fence(opens bool) {
	if w.inCode = opens; opens {
		w.breakLines(2)
		w.out = append(w.out, "```\n"...)
	} else {
		w.breakLines(1)
		w.out = append(w.out, "```\n\n"...)
	}
}

func (w *textWriter) list(name atom.Atom, opens bool) {
	if !opens {
		w.lists = w.lists[:max(len(w.lists)-1, 0)]
	}
	w.endBlock()
	if opens && name == atom.Ol {
		w.lists = append(w.lists, 1)
	} else if opens {
		w.lists = append(w.lists, 0)
	}
}

func (w *textWriter) item() {
	const deepestIndent = 4
	w.breakLines(1)
	mark, last := "- ", len(w.lists)-1
	if last >= 0 && w.lists[last] > 0 {
		mark = strconv.Itoa(w.lists[last]) + ". "
		w.lists[last]++
	}
	w.out = append(w.out, strings.Repeat("  ", min(max(last, 0), deepestIndent))+mark...)
	w.justMarked = true
}

// breakLines makes the text end in at least n line ends.
func (w *textWriter) breakLines(n int) {
	w.out = bytes.TrimRight(w.out, " ")
	for !bytes.HasSuffix(w.out, []byte("\n\n")[:n]) {
		w.out = append(w.out, '\n')
	}
}
