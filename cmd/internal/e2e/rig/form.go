package rig

import (
	"bytes"
	"cmp"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
)

// Form is a form as it was drawn, to be sent later or more than once, as from a tab that was left open.
type Form struct {
	Action string
	// Values is what a browser would send, before any button's own value.
	Values url.Values
	// Controls is every named input and button.
	Controls []Control
	// Files is what is chosen in the form's file field.
	Files [][]byte
}

// Control is an input, a button, or one option of a select. Kind is an input's type, or else the element's name.
type Control struct {
	Kind, Name, Value string
	Required          bool
}

// Forms is the page's forms that are posted. A button that posts elsewhere gives its form a second time.
func (r *Response) Forms() (forms []Form) {
	r.t.Helper()
	page, err := html.Parse(strings.NewReader(r.Text))
	require.NoError(r.t, err)
	for element := range page.Descendants() {
		if element.Data != "form" || attribute(element, "method") != "post" {
			continue
		}
		form, actions := Form{Values: url.Values{}}, []string{attribute(element, "action")}
		for control := range element.Descendants() {
			if form.read(control); has(control, "formaction") {
				actions = append(actions, attribute(control, "formaction"))
			}
		}
		for _, form.Action = range actions {
			forms = append(forms, form)
		}
	}
	return forms
}

// Form is the page's first form whose action ends as given.
func (r *Response) Form(action string) Form {
	r.t.Helper()
	forms := r.Forms()
	i := slices.IndexFunc(forms, func(f Form) bool { return strings.HasSuffix(f.Action, action) })
	require.GreaterOrEqual(r.t, i, 0, "%s (%d) has no form for %s", r.asked, r.Status, action)
	return forms[i]
}

func (f *Form) read(element *html.Node) {
	c := Control{Kind: element.Data, Name: attribute(element, "name"), Value: attribute(element, "value"), Required: has(element, "required")}
	if c.Name == "" {
		return
	}
	switch element.Data {
	case "input":
		c.Kind = cmp.Or(attribute(element, "type"), "text")
		if has(element, "checked") || !slices.Contains([]string{"checkbox", "radio", "file"}, c.Kind) {
			f.Values.Add(c.Name, c.Value)
		}
	case "textarea":
		f.Values.Add(c.Name, textOf(element))
	case "select":
		for option := range element.Descendants() {
			if c.Value = attribute(option, "value"); option.Data == "option" {
				f.Controls = append(f.Controls, c)
				if has(option, "selected") || !f.Values.Has(c.Name) {
					f.Values.Set(c.Name, c.Value)
				}
			}
		}
		return
	}
	f.Controls = append(f.Controls, c)
}

func attribute(element *html.Node, name string) string {
	for _, a := range element.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func has(element *html.Node, name string) bool {
	return slices.ContainsFunc(element.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func textOf(element *html.Node) string {
	var text strings.Builder
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}

// With is the form with fields set, given as alternating names and values.
func (f Form) With(namesAndValues ...string) Form {
	f.Values = maps.Clone(f.Values)
	for pair := range slices.Chunk(namesAndValues, 2) {
		f.Values.Set(pair[0], pair[1])
	}
	return f
}

// Send posts a form.
func (c *Client) Send(f Form) *Response {
	c.t.Helper()
	i := slices.IndexFunc(f.Controls, func(c Control) bool { return c.Kind == "file" })
	if i < 0 {
		request := c.Request(http.MethodPost, f.Action, strings.NewReader(f.Values.Encode()))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		return c.Browse(request)
	}
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for _, name := range slices.Sorted(maps.Keys(f.Values)) {
		for _, value := range f.Values[name] {
			require.NoError(c.t, parts.WriteField(name, value))
		}
	}
	for _, file := range f.Files {
		part, err := parts.CreateFormFile(f.Controls[i].Name, "file")
		require.NoError(c.t, err)
		_, err = part.Write(file)
		require.NoError(c.t, err)
	}
	require.NoError(c.t, parts.Close())
	request := c.Request(http.MethodPost, f.Action, &body)
	request.Header.Set("Content-Type", parts.FormDataContentType())
	return c.Browse(request)
}

// Unanswered is the same browser, which will not hear what this one is told from now on, as when an answer is slow.
func (c *Client) Unanswered() *Client {
	same := *c
	same.cookies = maps.Clone(c.cookies)
	return &same
}
