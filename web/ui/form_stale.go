package ui

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"auditorium/internal/i18n"
	"auditorium/models"
)

const (
	// SeenField carries the stamp of what a form was drawn from.
	SeenField = "_seen"
	// drawnField carries a hash of each field's first value, which later tells the fields that the member changed.
	drawnField = "_drawn"
)

// stale reports whether the enclosing form was refused because its subject had changed.
func stale(ctx context.Context) bool {
	return scopeOf(ctx).refused && models.IsStale(state(ctx).Refusal)
}

// carried is the value of a field that follows what the member has been shown: a form that is refused for another reason
// has not shown them any change.
func carried(ctx context.Context, name, current string) string {
	if scope := scopeOf(ctx); scope.refused && !stale(ctx) {
		return scope.typed.Get(name)
	}
	return current
}

// fingerprint is equal for values that differ only as a browser makes them differ.
func fingerprint(values []string) string {
	var plain []string
	for _, value := range values {
		if value = strings.TrimSpace(strings.ReplaceAll(value, "\r\n", "\n")); value != "" {
			plain = append(plain, value)
		}
	}
	slices.Sort(plain)
	return string(models.StampOf(plain))[:10]
}

// clash is the other value of a field whose record changed while its form was open.
type clash struct {
	// Label says whose the other value is. It is empty where there is no clash.
	label  models.Key
	values []string
}

// merge gives a field of a stale form the member's value if they changed it, and otherwise the one that is stored now.
func merge(first url.Values, name string, typed, stored []string) ([]string, clash) {
	drawn := first.Get(name)
	switch {
	case drawn == "":
		return stored, clash{}
	case drawn == fingerprint(stored) || fingerprint(typed) == fingerprint(stored):
		return typed, clash{}
	case drawn == fingerprint(typed):
		return stored, clash{label: "stale.was", values: typed}
	}
	return typed, clash{label: "stale.stored", values: stored}
}

// among puts the clash in the words of a field's choices.
func (c control) among(ctx context.Context, choices []Choice) control {
	named := slices.Clone(c.clash.values)
	for _, choice := range choices {
		if i := slices.Index(c.clash.values, choice.Value); i >= 0 {
			named[i] = words(ctx, choice.Label, choice.Text)
		}
	}
	c.clash.values = named
	return c
}

// ticked puts the clash of a Checkbox in words.
func (c control) ticked(ctx context.Context) control {
	c.clash.values = []string{i18n.T(ctx, map[bool]models.Key{true: "stale.ticked", false: "stale.unticked"}[slices.Contains(c.clash.values, Checked)])}
	return c
}

func (c clash) text(ctx context.Context) string {
	if text := strings.Join(c.values, ", "); text != "" {
		return text
	}
	return i18n.T(ctx, "stale.empty")
}
