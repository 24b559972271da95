package browser

import (
	"time"

	"github.com/chromedp/cdproto/network"
)

// Latency makes every answer take at least so long to begin.
func Latency(delay time.Duration) Setting {
	return func(p *Person) {
		slow := &network.Conditions{Latency: float64(delay.Milliseconds()), DownloadThroughput: -1, UploadThroughput: -1}
		call(p, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{MatchedNetworkConditions: []*network.Conditions{slow}})
	}
}

// TapTwice presses a button, and presses it again while the answer is on its way. It needs Latency.
func (p *Person) TapTwice(words string) *Person {
	p.t.Helper()
	// The window answers no command while it waits for a page, so the second tap is arranged before the first.
	Evaluate[bool](p, "((button) => (setTimeout(() => button.click(), 300), button.click(), true))("+p.find("control", words)+")")
	return p.settle()
}

// Back presses the browser's Back button.
func (p *Person) Back() *Person {
	p.t.Helper()
	from := p.Path()
	Evaluate[bool](p, "history.back(), true")
	p.until("the page before", "location.pathname + location.search !== "+quote(from))
	return p.settle()
}
