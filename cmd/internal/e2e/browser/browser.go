// Package browser drives Chromium in tests the way a person would: by the labels and words on the page.
//
//	chromium := browser.Start(t)
//	ada := chromium.Person(server.URL, browser.Phone)
//	ada.Go("/reports/new").Fill("Title", "It assumed my diet").Choose("Members").Click("Save").Sees("Saved")
//	ada.Check("report")
//
// Every step waits for what it needs, and fails the test if that does not come. So does any script error, breach of
// the content security policy or asset that fails to load.
package browser

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"auditorium/internal/testenv"
)

// patience bounds each step. It is long because tests share their machine.
const patience = 60 * time.Second

// Browser is one running Chromium.
type Browser struct {
	t   testing.TB
	ctx context.Context
	// extension is the id of the one that is installed, if any.
	extension string
}

// Start runs Chromium until the test ends, or skips the test where there is none.
func Start(t testing.TB, flags ...chromedp.ExecAllocatorOption) *Browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.WSURLReadTimeout(patience),
	)
	options = append(options, flags...)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium's sandbox refuses to run as root.
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	require.NoError(t, chromedp.Do(ctx), "starting Chromium")
	return &Browser{t: t, ctx: ctx}
}

// Person opens a window with cookies of its own, on a desktop in the light theme unless settings say otherwise.
// Paths given to Go are under site.
func (b *Browser) Person(site string, settings ...Setting) *Person {
	b.t.Helper()
	if b.extension != "" { // It is installed in one profile, which all windows then share.
		return b.attach(site).Use(Desktop, Light).Use(settings...)
	}
	return b.attach(site, chromedp.WithNewBrowserContext()).Use(Desktop, Light).Use(settings...)
}

func (b *Browser) attach(site string, options ...chromedp.ContextOption) *Person {
	b.t.Helper()
	ctx, closeWindow := chromedp.NewContext(b.ctx, options...)
	p := &Person{t: b.t, ctx: ctx, site: site}
	require.NoError(b.t, chromedp.Listen(ctx, p.events.record), "opening a window")
	b.t.Cleanup(func() {
		closeWindow()
		for _, problem := range p.events.takeProblems() {
			b.t.Errorf("the browser reported: %s", problem)
		}
	})
	return p
}
