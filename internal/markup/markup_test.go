package markup_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"auditorium/internal/markup"
	"auditorium/internal/testenv"
)

const rel = ` rel="nofollow noreferrer"`

func TestMarkdown(t *testing.T) {
	for typed, want := range map[string]string{
		"ChatGPT: assumes my diet <b>&":   "<p>ChatGPT: assumes my diet &lt;b&gt;&amp;</p>",
		"<script>alert(1)</script>":       "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"<!-- said in passing -->":        "<p>&lt;!-- said in passing --&gt;</p>",
		"one\ntwo":                        "<p>one<br/>\ntwo</p>",
		"    indented":                    "<p>indented</p>",
		"[assistant]: hello":              "<p>[assistant]: hello</p>",
		"# Heading":                       "<p><strong>Heading</strong></p>",
		"*a* **b** `<c>`":                 "<p><em>a</em> <strong>b</strong> <code>&lt;c&gt;</code></p>",
		"3. third":                        "<ol start=\"3\">\n<li>third</li>\n</ol>",
		"يفترض النموذج 模型假设":              "<p>يفترض النموذج 模型假设</p>",
		"[x](javascript:alert(1))":        "<p>x</p>",
		"see https://a.example/b":         `<p>see <a href="https://a.example/b"` + rel + `>https://a.example/b</a></p>`,
		"![cat](https://a.example/c.png)": `<p><a href="https://a.example/c.png"` + rel + `>cat</a></p>`,
		"![](https://a.example/c.png)":    `<p><a href="https://a.example/c.png"` + rel + `>https://a.example/c.png</a></p>`,
	} {
		assert.Equal(t, want, markup.Markdown(typed), typed)
	}
}

func TestSanitize(t *testing.T) {
	for remote, want := range map[string]string{
		`<p onclick="x()" style="color:red" class="notice">hi</p>`:     "<p>hi</p>",
		`<script>x()</script><style>p{}</style>after`:                  "after",
		`<img src="https://a.example/pixel"><iframe src="/"></iframe>`: "",
		`<a href="javascript:x()">a</a> <a href="/settings">b</a>`:     "a b",
		`<a href="https://a.example" target="_top">a</a>`:              `<a href="https://a.example"` + rel + `>a</a>`,
		`</div></blockquote><b>open`:                                   "<b>open</b>",
		`<h1>Title</h1>`:                                               "<p><strong>Title</strong></p>",
		"nul\x00 and \xff":                                             "nul and \uFFFD",
		`<li>stray<ul><li>a<li><p>b</ul>`:                              "<p>stray</p><ul><li>a</li><li><p>b</p></li></ul>",
		`<p><b>a<p>b</b><br></i>`:                                      "<p><b>a</b></p><p>b<br/></p>",
		`<b/>a<h2>b<i>c</h2>d`:                                         "<b>a</b><p><strong>b<i>c</i></strong></p>d",
		strings.Repeat("<blockquote>", 2000) + "deep":                  strings.Repeat("<blockquote>", 24) + "deep" + strings.Repeat("</blockquote>", 24),
	} {
		assert.Equal(t, want, markup.Sanitize(remote))
	}
	long := markup.Sanitize("<p>" + strings.Repeat("界", markup.MaxRemoteHTML))
	assert.Less(t, len(long), markup.MaxRemoteHTML+20)
	assert.True(t, strings.HasSuffix(long, "界…</p>"))
}

func TestPlainText(t *testing.T) {
	assert.Equal(t, "Title\n\na <b>& c\nd\n\none\ntwo\n\n  x\n y",
		markup.PlainText("<h1>Title</h1><p>a &lt;b&gt;&amp;\n <i>c</i><br>\nd</p><ul><li>one<li>two</ul><script>no</script><pre>  x\n y\n</pre>"))
}

func TestExcerpt(t *testing.T) {
	assert.Equal(t, "a b", markup.Excerpt(" a\n\nb ", 3))
	assert.Equal(t, "模型…", markup.Excerpt("模型假设", 3))
}

func FuzzOnlyAllowedMarkupComesOut(f *testing.F) {
	f.Add(`<svg><p><style><img src=x onerror=y()></style>`)
	f.Add("[a](data:text/html,x) <math><a href=//b>c")
	for _, text := range costly(600) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, input string) {
		var outputs []string
		testenv.InProportion(t, len(input), bytesPerByte, func() {
			outputs = []string{markup.Markdown(input), markup.Sanitize(input)}
			markup.PlainText(input)
		})
		for _, output := range outputs {
			tokens := html.NewTokenizer(strings.NewReader(output))
			for tokens.Next() != html.ErrorToken {
				token := tokens.Token()
				if token.Type == html.TextToken {
					continue
				}
				require.Contains(t, strings.Fields("a p br hr strong b em i u del s code pre blockquote ul ol li"), token.Data)
				for _, attribute := range token.Attr {
					require.Regexp(t, `^(rel=|start=|href=(https?|mailto):)`, attribute.Key+"="+attribute.Val)
				}
			}
		}
	})
}
