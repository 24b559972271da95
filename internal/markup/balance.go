package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxElements is how deeply elements nest. Tags past it are dropped, and their words kept.
const maxElements = 24

// balance closes every element of some allowed HTML, in order, and makes each heading a bold paragraph.
//
// It does not use html.Parse, which like a browser opens unclosed formatting again in each later paragraph:
// that turns 100 kB into gigabytes. What it writes gives a browser nothing to reopen.
func balance(markup string) string {
	var b balancer
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			b.out.WriteString(token.String())
		case html.StartTagToken, html.SelfClosingTagToken:
			b.start(token)
		case html.EndTagToken:
			b.end(token.DataAtom)
		default:
		}
	}
	b.closeFrom(0)
	return b.out.String()
}

type balancer struct {
	out  strings.Builder
	open []element
}

// element is an open one: the tag that will end it, and what is then written.
type element struct {
	name    atom.Atom
	closing string
}

func (b *balancer) start(tag html.Token) {
	name := tag.DataAtom
	tag.Type = html.StartTagToken
	opening, closing := tag.String(), "</"+tag.Data+">"
	switch name {
	case atom.Br:
		b.out.WriteString("<br/>")
		return
	case atom.Hr:
		b.endParagraph()
		b.out.WriteString("<hr/>")
		return
	case atom.A:
		b.end(atom.A)
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		b.endParagraph()
		opening, closing = "<p><strong>", "</strong></p>"
	case atom.P, atom.Pre, atom.Blockquote, atom.Ul, atom.Ol:
		b.endParagraph()
	case atom.Li:
		b.endParagraph()
		if b.inside(atom.Li) {
			b.closeFrom(len(b.open) - 1)
		}
		if !b.inside(atom.Ul, atom.Ol) { // It would end an item of the page's own.
			name, opening, closing = atom.P, "<p>", "</p>"
		}
	default:
	}
	if len(b.open) < maxElements {
		b.out.WriteString(opening)
		b.open = append(b.open, element{name, closing})
	}
}

// inside reports whether the innermost open element has one of the names.
func (b *balancer) inside(names ...atom.Atom) bool {
	return len(b.open) > 0 && slices.Contains(names, b.open[len(b.open)-1].name)
}

// endParagraph closes whatever cannot hold a block.
func (b *balancer) endParagraph() {
	for len(b.open) > 0 && !b.inside(atom.Blockquote, atom.Ul, atom.Ol, atom.Li) {
		b.closeFrom(len(b.open) - 1)
	}
}

func (b *balancer) end(name atom.Atom) {
	for i, open := range slices.Backward(b.open) {
		if open.name == name {
			b.closeFrom(i)
			return
		}
	}
}

func (b *balancer) closeFrom(depth int) {
	for _, open := range slices.Backward(b.open[depth:]) {
		b.out.WriteString(open.closing)
	}
	b.open = b.open[:depth]
}
