package i18n

import (
	"context"

	"auditorium/models"
)

type (
	printerKey   struct{}
	catalogueKey struct{}
)

// WithCatalogue sets the languages that can be chosen under ctx.
func WithCatalogue(ctx context.Context, c *Catalogue) context.Context {
	return context.WithValue(ctx, catalogueKey{}, c)
}

// CatalogueIn is the instance's catalogue, or the built-in one.
func CatalogueIn(ctx context.Context) *Catalogue {
	if c, ok := ctx.Value(catalogueKey{}).(*Catalogue); ok {
		return c
	}
	return embedded()
}

// WithPrinter sets the language for everything rendered under ctx.
func WithPrinter(ctx context.Context, p Printer) context.Context {
	return context.WithValue(ctx, printerKey{}, p)
}

// From is the reader's printer, or English.
func From(ctx context.Context) Printer {
	if p, ok := ctx.Value(printerKey{}).(Printer); ok {
		return p
	}
	return English()
}

// T renders a key with alternating argument names and texts.
func T(ctx context.Context, key models.Key, namesAndTexts ...string) string {
	return M(ctx, models.Msg(key, namesAndTexts...))
}

// N renders a key that has plural forms.
func N(ctx context.Context, key models.Key, count int, namesAndTexts ...string) string {
	return M(ctx, models.Msg(key, namesAndTexts...).Count(count))
}

// E renders the name of an enum's value, kept under "prefix.value".
func E[V ~string](ctx context.Context, prefix models.Key, value V) string {
	return M(ctx, models.Named(prefix, value))
}

// M renders a message.
func M(ctx context.Context, m models.Message) string { return From(ctx).Print(m) }
