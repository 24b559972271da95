package browser

import (
	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Clipboard is the text that was last copied.
func (p *Person) Clipboard() string {
	p.t.Helper()
	callBrowser(p.ctx, p.t, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-read"}, Setting: "granted",
		BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	})
	return Evaluate[string](p, "navigator.clipboard.readText()")
}

// Picture is a PNG of the element that a CSS selector matches.
func (p *Person) Picture(selector string) []byte {
	p.t.Helper()
	box := Evaluate[struct{ X, Y, Width, Height float64 }](p, "document.querySelector("+quote(selector)+").getBoundingClientRect().toJSON()")
	p.resize(int64(box.X+box.Width), int64(box.Y+box.Height))
	call(p, page.BringToFront, cdp.Empty{})
	return run(p, "taking a picture", chromedp.CaptureScreenshot())
}

// InView is a PNG of what the window shows.
func (p *Person) InView() []byte {
	p.t.Helper()
	call(p, page.BringToFront, cdp.Empty{})
	return run(p, "taking a picture", chromedp.CaptureScreenshot())
}
