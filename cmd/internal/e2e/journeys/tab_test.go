package journeys

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"auditorium/cmd/internal/e2e/rig"
)

// tab is a browser with no scripts and no styles: it follows links and submits forms as the page holds them.
type tab struct {
	t      *testing.T
	client *rig.Client
	// path is where the last redirect led.
	path string
	page *html.Node
}

func open(t *testing.T, client *rig.Client, path string) *tab {
	t.Helper()
	return (&tab{t: t, client: client}).visit(path)
}

func (b *tab) visit(address string) *tab {
	b.t.Helper()
	address, _, _ = strings.Cut(address, "#")
	b.path, _, _ = strings.Cut(address, "?")
	return b.show(b.client.Page(address))
}

func (b *tab) show(response *rig.Response) *tab {
	b.t.Helper()
	if location := response.Header.Get("Location"); location != "" {
		return b.visit(location)
	}
	page, err := html.Parse(strings.NewReader(response.Text))
	require.NoError(b.t, err)
	b.page = page
	return b
}

func (b *tab) follow(link string) *tab {
	b.t.Helper()
	return b.visit(attribute(b.find("a", link), "href"))
}

// press submits a button's form. What is typed, as alternating names and values, replaces what those fields held.
func (b *tab) press(label string, typed ...string) *tab {
	b.t.Helper()
	button := b.find("button", label)
	ancestors := slices.Collect(button.Ancestors())
	form := ancestors[slices.IndexFunc(ancestors, func(n *html.Node) bool { return n.Data == "form" })]
	fields, changes := fieldsOf(form), url.Values{}
	for pair := range slices.Chunk(typed, 2) {
		require.True(b.t, offers(form, pair[0]), "the form has no field %q", pair[0])
		changes.Add(pair[0], pair[1])
	}
	maps.Copy(fields, changes)
	if name := attribute(button, "name"); name != "" {
		fields.Set(name, attribute(button, "value"))
	}
	action, _, _ := strings.Cut(cmp.Or(attribute(button, "formaction"), attribute(form, "action")), "#")
	request := b.client.Request(http.MethodPost, action, strings.NewReader(fields.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return b.show(b.client.Browse(request))
}

func (b *tab) sees(texts ...string) *tab {
	b.t.Helper()
	for _, text := range texts {
		require.Contains(b.t, textOf(b.page), text)
	}
	return b
}

func (b *tab) doesNotSee(text string) *tab {
	b.t.Helper()
	assert.NotContains(b.t, textOf(b.page), text)
	return b
}

// unfolded reports whether a button can be seen without opening anything.
func (b *tab) unfolded(button string) bool {
	b.t.Helper()
	return !slices.ContainsFunc(slices.Collect(b.find("button", button).Ancestors()), func(n *html.Node) bool {
		return n.Data == "details" && !has(n, "open")
	})
}

func (b *tab) find(element, words string) *html.Node {
	b.t.Helper()
	for n := range b.page.Descendants() {
		if n.Type == html.ElementNode && n.Data == element && strings.HasPrefix(textOf(n), words) {
			return n
		}
	}
	require.Failf(b.t, "not on the page", "%s has no <%s> %q in: %s", b.path, element, words, textOf(b.page))
	return nil
}

func fieldsOf(form *html.Node) url.Values {
	fields := url.Values{}
	for n := range form.Descendants() {
		switch kind := attribute(n, "type"); {
		case n.Type != html.ElementNode:
		case n.Data == "input" && (kind != "radio" && kind != "checkbox" || has(n, "checked")):
			fields.Add(attribute(n, "name"), attribute(n, "value"))
		case n.Data == "textarea" && n.FirstChild != nil:
			fields.Add(attribute(n, "name"), n.FirstChild.Data)
		case n.Data == "option" && has(n, "selected"):
			fields.Add(attribute(n.Parent, "name"), attribute(n, "value"))
		}
	}
	return fields
}

func offers(form *html.Node, name string) bool {
	return slices.ContainsFunc(slices.Collect(form.Descendants()), func(n *html.Node) bool { return attribute(n, "name") == name })
}

func has(n *html.Node, name string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func textOf(n *html.Node) string {
	var words []string
	for child := range n.Descendants() {
		if child.Type == html.TextNode {
			words = append(words, strings.Fields(child.Data)...)
		}
	}
	return strings.Join(words, " ")
}
