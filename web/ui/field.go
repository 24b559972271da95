package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// Field describes one input. Its Name is also the name under which a models.Error reports its problems.
type Field struct {
	Name string
	// Label names the field. Where members' words name it instead, set Text.
	Label models.Key
	Text  string
	Hint  models.Key
	// Args fill the placeholders of Label and Hint, as alternating names and texts.
	Args []string
	// Value is what the field starts with. Checkboxes uses Values, and Checkbox uses Checked.
	Value   string
	Values  []string
	Checked bool
	// Required is announced to screen readers; Optional is written beside the label. The server does the checking.
	Required, Optional bool
	// HideLabel leaves the label to screen readers, where a heading already says the same.
	HideLabel bool
	// Rows is the height of a TextArea.
	Rows int
	// Attrs are added to the input: autocomplete, min, max, accept, multiple, list, data-*.
	Attrs map[string]string
}

// Choice is one option of a Select, Radios or Checkboxes. Set Label, or Text for words that are shown as they are.
type Choice struct {
	Value string
	Label models.Key
	Text  string
	Hint  models.Key
}

// Choices offers an enum's values, labelled by the keys "prefix.value".
func Choices[V ~string](prefix models.Key, values []V) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i] = Choice{Value: string(value), Label: models.Named(prefix, value).Key}
	}
	return choices
}

// ExplainedChoices is Choices with the hints "prefix.value.hint".
func ExplainedChoices[V ~string](prefix models.Key, values []V) []Choice {
	choices := Choices(prefix, values)
	for i := range choices {
		choices[i].Hint = choices[i].Label + ".hint"
	}
	return choices
}

// Strings converts ids or an enum's values for Field.Values.
func Strings[V ~string](values []V) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}

// Checked is the value that a ticked Checkbox sends.
const Checked = "true"

// control is a Field as it stands in one rendering of one form.
type control struct {
	Field
	id, label string
	values    []string
	problems  []string
	clash     clash
}

func (f Field) bind(ctx context.Context) control {
	scope := scopeOf(ctx)
	c := control{Field: f, id: scope.idPrefix + f.Name, label: words(ctx, f.Label, f.Text, f.Args...)}
	c.values, c.clash = resolve(ctx, f.Name, f.initial())
	if r := state(ctx); scope.refused && r.Refusal != nil {
		r.labels[f.Name] = c.label
		for _, problem := range r.Refusal.Fields {
			if problem.Field == f.Name {
				c.problems = append(c.problems, i18n.M(ctx, problem.Message))
			}
		}
	}
	return c
}

func (f Field) initial() []string {
	switch {
	case f.Checked:
		return []string{Checked}
	case f.Values != nil:
		return f.Values
	}
	return []string{f.Value}
}

func (c control) value() string {
	if len(c.values) == 0 {
		return ""
	}
	return c.values[0]
}

func (c control) has(value string) bool { return slices.Contains(c.values, value) }

// described ties the hint and the problems to an input or to a group of them.
func (c control) described() templ.Attributes {
	attrs := templ.Attributes{"id": c.id}
	var ids []string
	if c.Hint != "" {
		ids = append(ids, c.id+"-hint")
	}
	if len(c.problems) > 0 {
		ids = append(ids, c.id+"-problem")
	}
	if c.clash.label != "" {
		ids = append(ids, c.id+"-clash")
	}
	if len(ids) > 0 {
		attrs["aria-describedby"] = strings.Join(ids, " ")
	}
	return attrs
}

func (c control) attributes() templ.Attributes {
	attrs := c.described()
	attrs["name"], attrs["required"] = c.Name, c.Required
	if len(c.problems) > 0 {
		attrs["aria-invalid"] = "true"
	}
	for name, value := range c.Attrs {
		attrs[name] = value
	}
	return attrs
}
