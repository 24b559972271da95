// Package markup turns what members write, and what other servers send, into HTML that is safe in a page.
package markup

import (
	"bytes"
	"html"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// maxMarkdown is the most bytes that are read as Markdown. It is more than any field holds, but other servers can send more.
const maxMarkdown = 100_000

// markdown is never changed after it is built, and is safe for concurrent use.
//
// It has no parser for HTML, so that a tag is shown as it was typed, and none for link definitions,
// setext headings or indented code, which people write by accident.
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(shallow{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(indentedParagraphs{parser.NewParagraphParser()}, 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(sparing{parser.NewCodeSpanParser()}, 100),
			util.Prioritized(sparing{parser.NewLinkParser()}, 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(sparing{parser.NewEmphasisParser()}, 500),
		),
	)),
	goldmark.WithExtensions(extension.Linkify),
	goldmark.WithRendererOptions(
		goldhtml.WithHardWraps(),
		renderer.WithNodeRenderers(util.Prioritized(imagesAsLinks{}, 100)),
	),
)

// Markdown renders a member's text. Line breaks are kept and HTML is shown as typed.
// An image becomes a link and a heading a bold paragraph, so the text loads nothing and leaves the page's outline alone.
// Time and memory are in proportion to the text's length.
func Markdown(text string) string {
	if rendered, ok := convert(text); ok {
		return clean(rendered)
	}
	return Paragraphs(text)
}

// Words is the plain text of a member's Markdown.
func Words(text string) string {
	if rendered, ok := convert(text); ok {
		return PlainText(rendered)
	}
	return PlainText(Paragraphs(text))
}

// convert gives HTML that is yet to be cleaned, or false for a text that is too long or too deeply nested.
func convert(text string) (string, bool) {
	var rendered bytes.Buffer
	ok := len(text) <= maxMarkdown && markdown.Convert([]byte(text), &rendered, bounded(text)) == nil
	return rendered.String(), ok
}

// indentedParagraphs takes the lines that would otherwise be indented code.
type indentedParagraphs struct{ parser.BlockParser }

func (indentedParagraphs) CanAcceptIndentedLine() bool { return true }

type imagesAsLinks struct{}

func (imagesAsLinks) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindImage, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		markup := "</a>"
		if image, ok := node.(*ast.Image); ok && entering {
			address := html.EscapeString(string(image.Destination))
			markup = `<a href="` + address + `">`
			if !image.HasChildren() {
				markup += address
			}
		}
		_, err := w.WriteString(markup)
		return ast.WalkContinue, err
	})
}
