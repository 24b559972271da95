package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Person is someone at a browser window. Their steps return them, so that steps can be chained.
type Person struct {
	t      testing.TB
	ctx    context.Context
	site   string
	events events

	width, height int64
	scheme        string
	noScript      bool
	noMouse       bool
	// near is the text that the next step's target stands closest to.
	near string
}

// Go opens a path on the person's site, or a whole URL.
func (p *Person) Go(address string) *Person {
	p.t.Helper()
	if strings.HasPrefix(address, "/") {
		address = p.site + address
	}
	run(p, "opening "+address, chromedp.Navigate(address))
	return p.settle()
}

// Reload loads the page again.
func (p *Person) Reload() *Person {
	p.t.Helper()
	run(p, "reloading", chromedp.Reload())
	return p.settle()
}

// Sees waits until the page shows each of the texts.
func (p *Person) Sees(texts ...string) *Person {
	p.t.Helper()
	for _, text := range texts {
		p.until(fmt.Sprintf("the text %q", text), `document.body.innerText.replace(/\s+/g, " ").includes(`+quote(oneLine(text))+")")
	}
	return p
}

// SeesAfterReloading reloads until the page shows the text, for what a background job or another server brings about.
func (p *Person) SeesAfterReloading(text string) *Person {
	p.t.Helper()
	p.await(fmt.Sprintf("the text %q", text), 250*time.Millisecond, func() bool {
		return strings.Contains(p.Text(), oneLine(text)) || strings.Contains(p.Reload().Text(), oneLine(text))
	})
	return p
}

// DoesNotSee fails if any of the texts is on the page now, even folded away.
func (p *Person) DoesNotSee(texts ...string) *Person {
	p.t.Helper()
	content := oneLine(Evaluate[string](p, "document.documentElement.textContent"))
	for _, text := range texts {
		require.NotContains(p.t, content, oneLine(text))
	}
	return p
}

// Text is what the page shows, on one line.
func (p *Person) Text() string {
	p.t.Helper()
	return oneLine(Evaluate[string](p, "document.body.innerText"))
}

// TextOf is the text of the first element that a CSS selector matches, such as ".copyable pre".
func (p *Person) TextOf(selector string) string {
	p.t.Helper()
	element := "document.querySelector(" + quote(selector) + ")"
	p.until(selector, element)
	return Evaluate[string](p, element+".textContent")
}

// Path is the page's address without its site.
func (p *Person) Path() string {
	p.t.Helper()
	return Evaluate[string](p, "location.pathname + location.search")
}

// Status is the HTTP status that the page came with.
func (p *Person) Status() int {
	_, status := p.events.state()
	return status
}

// Evaluate runs JavaScript in the page, even under NoScript, and waits for its result.
func Evaluate[T any](p *Person, expression string) T {
	p.t.Helper()
	return run(p, "running a script", chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// settle waits for any page that the last step began to load.
func (p *Person) settle() *Person {
	p.t.Helper()
	p.holds("true") // By the time that this is answered, the window has reported what the step caused.
	p.await("the page to load", 10*time.Millisecond, func() bool {
		loading, _ := p.events.state()
		return !loading && p.holds(`document.readyState === "complete"`)
	})
	return p
}

func (p *Person) until(what, expression string) {
	p.t.Helper()
	p.await(what, 25*time.Millisecond, func() bool { return p.holds(expression) })
}

// holds takes an error for a no, since a script is cut off when its page is replaced.
func (p *Person) holds(expression string) bool {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
	return err == nil && result
}

func (p *Person) await(what string, interval time.Duration, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(interval) {
		if time.Now().After(deadline) {
			p.t.Fatalf("waited in vain for %s at %s, which shows:\n%s", what, p.Path(), p.Text())
		}
	}
}

func run[T any](p *Person, doing string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	require.NoError(p.t, err, doing)
	return result
}

// quote writes text as a JavaScript string.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return string(quoted)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
