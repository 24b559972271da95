package ui

import (
	"context"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// Names of the hidden inputs that forms add.
const (
	// TokenField carries the CSRF token.
	TokenField = "_csrf"
	// PageField carries the address of the page that the form was on, so that a refusal can show the same page.
	PageField = "_page"
	// formField tells which of a page's forms was submitted.
	formField = "_form"
	// proseField lists the inputs that hold writing, which must not be lost even if the form cannot be shown again.
	proseField = "_prose"
)

// FormOptions describe a form that needs more than an address.
type FormOptions struct {
	Action string
	// Key tells apart forms on one page that have the same Action, such as the reply form of each comment.
	Key string
	// Of is what the form edits, publishes or judges. If that changes before the form is sent, a service that calls
	// models.CheckSeen refuses it, and it comes back with both versions of each field that differs.
	Of models.Stamped
	// Multipart is needed by a form with a File field.
	Multipart bool
	// Attrs are added to the element, for scripts to find it by.
	Attrs map[string]string
}

// formScope is what a form tells the fields inside it.
type formScope struct {
	idPrefix string
	// typed is what was submitted, if this is the form that was refused.
	typed   url.Values
	refused bool
	// drawn collects the fingerprints of the fields' stored values, and first is those that a refused form came with.
	drawn, first url.Values
}

type formScopeKey struct{}

// refusedPrefix starts the ids in the refused form, so that the error summary can link to them.
const refusedPrefix = "field-"

func (o FormOptions) identity() string { return o.Action + "#" + o.Key }

func enterForm(ctx context.Context, o FormOptions) context.Context {
	r := state(ctx)
	scope := formScope{idPrefix: UniqueID(ctx) + "-"}
	if !r.refusedFormShown && r.Typed.Get(formField) == o.identity() {
		r.refusedFormShown = true
		scope = formScope{idPrefix: refusedPrefix, typed: r.Typed, refused: true}
		scope.first, _ = url.ParseQuery(r.Typed.Get(drawnField)) // A field that is missing from it counts as unchanged.
	}
	if o.Of != nil {
		scope.drawn = url.Values{}
	}
	return context.WithValue(ctx, formScopeKey{}, scope)
}

// enterFilter takes a refusal as its own if no form was posted.
func enterFilter(ctx context.Context) context.Context {
	scope := formScope{idPrefix: UniqueID(ctx) + "-"}
	if r := state(ctx); r.Refusal != nil && r.Typed == nil {
		scope = formScope{idPrefix: refusedPrefix, typed: r.URL.Query(), refused: true}
	}
	return context.WithValue(ctx, formScopeKey{}, scope)
}

func scopeOf(ctx context.Context) formScope {
	scope, _ := ctx.Value(formScopeKey{}).(formScope)
	return scope
}

// UniqueID is an element id that nothing else on the page has.
func UniqueID(ctx context.Context) string {
	r := state(ctx)
	r.serial++
	return "u" + strconv.Itoa(r.serial)
}

// Typed is what an input of the enclosing form should hold: what was submitted if the form was refused, and
// otherwise the initial values. The fields in this package use it; so should a hand-written input.
func Typed(ctx context.Context, name string, initial ...string) []string {
	values, _ := resolve(ctx, name, initial)
	return values
}

func resolve(ctx context.Context, name string, initial []string) ([]string, clash) {
	scope := scopeOf(ctx)
	if scope.drawn != nil {
		scope.drawn.Set(name, fingerprint(initial))
	}
	switch {
	case stale(ctx):
		return merge(scope.first, name, scope.typed[name], initial)
	case scope.refused:
		return scope.typed[name], clash{}
	}
	return initial, clash{}
}

func token(ctx context.Context) string {
	if issue := state(ctx).Token; issue != nil {
		return issue()
	}
	return ""
}

// summaryLine is one problem in the error summary. It has no anchor when no field on the page has that name.
type summaryLine struct{ anchor, text string }

func summaryLines(ctx context.Context, refusal *models.Error) []summaryLine {
	if len(refusal.Fields) == 0 {
		return []summaryLine{{text: i18n.M(ctx, refusal.Message)}}
	}
	lines := make([]summaryLine, len(refusal.Fields))
	for i, problem := range refusal.Fields {
		lines[i].text = i18n.M(ctx, problem.Message)
		if label, shown := state(ctx).labels[problem.Field]; shown {
			lines[i] = summaryLine{
				anchor: "#" + refusedPrefix + problem.Field,
				text:   i18n.T(ctx, "ui.form.problem", "label", label, "problem", lines[i].text),
			}
		}
	}
	return lines
}

// strandedProse is the writing from a refused form that this page has no place for.
func strandedProse(ctx context.Context) []string {
	r := state(ctx)
	if r.refusedFormShown || !r.Unsaved {
		return nil
	}
	var texts []string
	seen := map[string]bool{}
	for _, name := range r.Typed[proseField] {
		if text := r.Typed.Get(name); text != "" && !seen[name] {
			texts, seen[name] = append(texts, text), true
		}
	}
	return texts
}

func attributes(attrs map[string]string) templ.Attributes {
	converted := make(templ.Attributes, len(attrs))
	for name, value := range attrs {
		converted[name] = value
	}
	return converted
}
