package ui

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// ManifestPath is where a phone learns how to install the instance.
const ManifestPath = "/manifest.webmanifest"

// GuidePath is the members' guide.
const GuidePath = "/guide/members"

// Page describes the frame around a page's content.
type Page struct {
	// Title names the page. Where members' words name it instead, set Text.
	Title models.Key
	Text  string
	// HideTitle leaves the title to screen readers and the browser's tab, on a page that opens with something else.
	HideTitle bool
	// Lede says in a sentence what the page is for.
	Lede models.Key
	// Args fill the placeholders of Title and Lede, as alternating names and texts.
	Args []string
	// Back leads to the page above this one.
	Back Link
	// Meta stands under the title: a byline, badges, a date.
	Meta templ.Component
	// Actions are the main things to do here.
	Actions []Link
	// Tabs lead to the page's siblings. They stand under the masthead, so that they keep their place from one to the next.
	Tabs []Link
	// Views are the parts of the current tab. They stand under the title.
	Views []Link
	// Section is the address of the navigation entry to mark, when the page's own address is not below it.
	Section string
	// Wide gives the page the full width, for Columns, Sidebar and Grid. Otherwise it is one reading column.
	Wide bool
	// Narrow suits a page that is one short form.
	Narrow bool
	// Head adds elements to the document's head, such as Preview and Alternate.
	Head templ.Component
}

// Link is a labelled address. Set Label for interface text, or Text for words that are shown as they are.
type Link struct {
	Label models.Key
	Text  string
	URL   string
	// Current marks a tab or chip as chosen. Where no tab has it, the one for the current address is marked.
	Current bool
	// Count is shown beside a tab or chip, unless it is zero.
	Count int
}

// Layout is a whole document, with its children as the content.
func Layout(p Page) templ.Component {
	return prerendered(func(content templ.Component, _ bool) templ.Component { return document(p, content) })
}

// Script makes the page load the ES module web/static/js/NAME.js, once.
func Script(name string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, _ io.Writer) error {
		if r := state(ctx); !slices.Contains(r.scripts, name) {
			r.scripts = append(r.scripts, name)
		}
		return nil
	})
}

// prerendered renders the children first, so that what surrounds them can depend on what they hold.
func prerendered(surround func(children templ.Component, holdRefusedForm bool) templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		children := templ.GetChildren(ctx)
		ctx = templ.ClearChildren(ctx)
		r := state(ctx)
		shownBefore := r.refusedFormShown
		var html strings.Builder
		if err := children.Render(ctx, &html); err != nil {
			return err
		}
		return surround(templ.Raw(html.String()), r.refusedFormShown && !shownBefore).Render(ctx, w)
	})
}

// words is the text of something that has either a catalogue key or words of its own.
func words(ctx context.Context, key models.Key, text string, args ...string) string {
	if key == "" {
		return text
	}
	return i18n.T(ctx, key, args...)
}

func (l Link) words(ctx context.Context) string { return words(ctx, l.Label, l.Text) }

func (p Page) heading(ctx context.Context) string { return words(ctx, p.Title, p.Text, p.Args...) }

func (p Page) documentTitle(ctx context.Context) string {
	title := p.heading(ctx)
	if name := communityName(ctx); name != title {
		title += " · " + name
	}
	if state(ctx).Refusal != nil {
		return i18n.T(ctx, "ui.refused_title", "title", title)
	}
	return title
}

// markCurrent marks the link that fits the current address best, unless one is marked already.
func markCurrent(ctx context.Context, links []Link) []Link {
	if slices.ContainsFunc(links, func(l Link) bool { return l.Current }) {
		return links
	}
	here, best := state(ctx).URL, -1
	for i, link := range links {
		fits := link.URL == Here(ctx) || under(here.Path, link.URL)
		if fits && (best < 0 || len(link.URL) > len(links[best].URL)) {
			best = i
		}
	}
	marked := slices.Clone(links)
	if best >= 0 {
		marked[best].Current = true
	}
	return marked
}
