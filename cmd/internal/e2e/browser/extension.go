package browser

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/extensions"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// StartWithExtension is Start with an unpacked extension installed. Its people share one profile.
func StartWithExtension(t testing.TB, folder string) *Browser {
	t.Helper()
	b := Start(t, chromedp.Flag("disable-extensions", false), chromedp.Flag("enable-unsafe-extension-debugging", true))
	b.extension = callBrowser(b.ctx, t, extensions.LoadUnpacked, extensions.LoadUnpackedParams{Path: folder}).ID
	return b
}

// OpenExtension presses the extension's button on the toolbar, over the person's page, and gives its popup.
// As for a real press, that is what grants the extension activeTab.
func (b *Browser) OpenExtension(p *Person) *Person {
	b.t.Helper()
	popups := func() []*target.Info { return b.targets("page", "chrome-extension://"+b.extension+"/") }
	for _, open := range popups() {
		callBrowser(b.ctx, b.t, target.CloseTarget, target.CloseTargetParams{TargetID: open.TargetID})
	}
	p.await("the popup to close", 25*time.Millisecond, func() bool { return len(popups()) == 0 })
	call(p, page.BringToFront, cdp.Empty{})
	tabs := b.targets("tab", Evaluate[string](p, "location.href"))
	require.Len(b.t, tabs, 1, "the page must be open in one tab")
	callBrowser(b.ctx, b.t, extensions.TriggerAction, extensions.TriggerActionParams{ID: b.extension, TargetID: string(tabs[0].TargetID)})
	p.await("the popup", 25*time.Millisecond, func() bool { return len(popups()) == 1 })
	return b.attach("", chromedp.WithTargetID(popups()[0].TargetID), chromedp.WithDetachOnCancel()).settle()
}

// targets is those of one type whose address starts with prefix.
func (b *Browser) targets(kind, prefix string) (found []*target.Info) {
	b.t.Helper()
	for _, info := range callBrowser(b.ctx, b.t, target.GetTargets, target.GetTargetsParams{Filter: target.Filter{{Type: kind}}}).TargetInfos {
		if strings.HasPrefix(info.URL, prefix) {
			found = append(found, info)
		}
	}
	return found
}

func callBrowser[P, R any](ctx context.Context, t testing.TB, command cdp.Command[P, R], params P) R {
	t.Helper()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	result, err := cdp.Call(ctx, chromedp.FromContext(ctx).Browser, command, params)
	require.NoError(t, err, command.Method)
	return result
}
