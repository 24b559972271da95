package browser

import (
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/i18n"
	"auditorium/internal/testenv"
)

// Check holds the page to the standard of every page: no text is missing from the catalogue, it fits a phone and a
// desktop, and axe-core finds nothing in either theme. It takes screenshots named after name, and restores the settings.
func (p *Person) Check(name string) *Person {
	p.t.Helper()
	width, height, scheme := p.width, p.height, p.scheme
	assert.NotContains(p.t, Evaluate[string](p, "document.documentElement.outerHTML"), i18n.MissingMark, "%s lacks a message", name)
	p.Use(Desktop, Light).Screenshot(name + "-desktop")
	assert.Empty(p.t, p.Overflow(), "%s is wider than a desktop", name)
	assert.Empty(p.t, p.Violations(), "%s on a desktop, light", name)
	p.Use(Phone, Dark).Screenshot(name + "-phone")
	assert.Empty(p.t, p.Overflow(), "%s is wider than a phone", name)
	assert.Empty(p.t, p.Violations(), "%s on a phone, dark", name)
	p.resize(width, height)
	p.preferScheme(scheme)
	return p
}

// Screenshot saves the whole page as NAME.png in the folder that AUDITORIUM_TEST_SCREENSHOTS names, if it names one.
func (p *Person) Screenshot(name string) *Person {
	p.t.Helper()
	folder := os.Getenv("AUDITORIUM_TEST_SCREENSHOTS")
	if folder == "" {
		return p
	}
	const lossless = 100
	image := run(p, "taking a screenshot", chromedp.FullScreenshot(lossless))
	require.NoError(p.t, os.MkdirAll(folder, 0o750))
	require.NoError(p.t, os.WriteFile(filepath.Join(folder, name+".png"), image, 0o600))
	return p
}

// Overflow lists what makes the page scroll sideways.
func (p *Person) Overflow() []string {
	p.t.Helper()
	return Evaluate[[]string](p, `(() => {
		const page = document.documentElement;
		if (page.scrollWidth <= page.clientWidth) return [];
		const outside = [...document.body.querySelectorAll(":not(.scroller *)")]
			.filter((element) => element.getBoundingClientRect().right > page.clientWidth);
		return [page.scrollWidth + "px", ...outside.slice(0, 5).map((element) => element.outerHTML.slice(0, 120))];
	})()`)
}

// Violations lists what axe-core finds against WCAG 2.2 AA.
func (p *Person) Violations() []string {
	p.t.Helper()
	if p.noScript {
		// axe-core needs timers. The page's own scripts were passed over when it loaded, and stay so.
		p.disableScripts(false)
		defer p.disableScripts(true)
	}
	if !p.holds("window.axe") {
		source, err := os.ReadFile(filepath.Join(testenv.NodeModule(p.t, "axe-core"), "axe.min.js"))
		require.NoError(p.t, err)
		Evaluate[bool](p, string(source)+"\n;true")
	}
	return Evaluate[[]string](p, `axe.run({
		runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], resultTypes: ["violations"], preload: false,
	}).then(({violations}) => violations.flatMap(({id, nodes}) =>
		nodes.map((node) => id + ": " + node.html.slice(0, 160) + " " + node.failureSummary)))`)
}

// SmallTargets lists what can be pressed and is under 44 px. A link in a sentence, or in a chart, takes its size from those.
func (p *Person) SmallTargets() []string {
	p.t.Helper()
	return Evaluate[[]string](p, `[...document.querySelectorAll("a[href], button, summary, select, input:not([type=hidden])")]
		.filter((e) => e.checkVisibility() && !e.closest(".skip, .chart, .prose, .guide"))
		.filter((e) => !e.matches("a") || ![...e.parentNode.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && n.data.trim() || n.nodeName === "TIME" && e.parentNode.matches("p")))
		.filter((e) => [e, ...e.labels ?? []].map((part) => part.getBoundingClientRect()).every((box) => Math.min(box.width, box.height) < 43.5))
		.map((e) => e.parentNode.localName + "." + e.parentNode.className + " > " + e.outerHTML.slice(0, 90))`)
}
