package markup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/internal/markup"
	"auditorium/internal/testenv"
)

const bytesPerByte = 1500

// costly holds texts of about the given size, each in a shape for which a parser's work grows faster than the text.
func costly(size int) map[string]string {
	half := func(piece string) string { return strings.Repeat(piece, size/2/len(piece)) }
	var formatting, backticks strings.Builder
	for i := 1; formatting.Len() < min(size/2, 4000); i++ {
		fmt.Fprintf(&formatting, "<b a=%d>", i)
	}
	for i := 1; backticks.Len() < size/2; i++ {
		backticks.WriteString("a" + strings.Repeat("`", i))
	}
	return map[string]string{
		"lists and empty lines":  half("- ") + "a" + half("\n") + "b",
		"lists in a quotation":   "> " + half("1. ") + "a" + half("\n>") + "b",
		"quotations":             half(">") + half("a\n"),
		"items":                  half("-\n") + half("- a\n"),
		"nested emphasis":        half("*") + "a" + half("*"),
		"unmatched emphasis":     half("*a ") + half("a_ "),
		"brackets":               half("[") + half("]"),
		"brackets over lines":    half("[\n") + half("]\n"),
		"nested images":          half("![") + half("](a)"),
		"unclosed links":         half("[a](") + half("[a](<"),
		"unclosed titles":        half("[a](b (\n") + half("[a][\n"),
		"escaped backticks":      half("\\``\n") + half("a\n"),
		"growing backticks":      backticks.String() + half("a\n"),
		"near addresses":         half("_www.1") + half("<a:"),
		"reopened formatting":    "<p>" + formatting.String() + half("<p>x"),
		"a reopened link":        `<p><a href="https://a.example/` + half("a") + `">` + half("<p>x"),
		"misnested formatting":   half("<b><i><p>") + half("</b>x"),
		"tables and empty cells": half("<table><td>") + half("|a"),
	}
}

func TestRenderingCostsInProportionToLength(t *testing.T) {
	for name, text := range costly(40_000) {
		t.Run(name, func(t *testing.T) {
			for _, render := range []func(string) string{markup.Markdown, markup.Sanitize, markup.PlainText} {
				testenv.InProportion(t, len(text), bytesPerByte/2, func() { assert.Less(t, len(render(text)), 10*len(text)) })
			}
		})
	}
}

func TestWhatIsPastABoundIsShownAsTyped(t *testing.T) {
	nested := markup.Markdown(strings.Repeat("- ", 11) + "a")
	assert.Equal(t, 8, strings.Count(nested, "<ul>"))
	assert.Contains(t, nested, "<li>- - - a</li>")
	assert.Equal(t, "> > a", markup.Words(strings.Repeat("> ", 18)+"a"))

	words := markup.Words(strings.Repeat("- ", 2500) + "a" + strings.Repeat("\n", 14_000) + "b")
	assert.True(t, strings.HasSuffix(words, strings.Repeat("- ", 2490)+"a\n\nb"))

	marked := markup.Markdown(strings.Repeat("*a* ", 501) + "\n\n*b*")
	assert.True(t, strings.HasSuffix(marked, "<em>a</em> *a*</p>\n<p><em>b</em></p>"), "each paragraph has its own allowance")
	assert.True(t, strings.HasPrefix(markup.Markdown("*a* <"+strings.Repeat("b", 100_000)), "<p>*a* &lt;b"))
}

func BenchmarkMarkdown(b *testing.B) {
	texts := costly(20_000)
	texts["a paragraph of prose"] = strings.Repeat("It assumed that I eat meat, and said so twice. ", 6) + "Why?"
	texts["20 kB of prose"] = strings.Repeat("It *assumed* that I eat meat, and said so twice.\n\n", 400)
	for name, text := range texts {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				markup.Markdown(text)
			}
		})
	}
}
