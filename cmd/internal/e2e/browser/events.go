package browser

import (
	"fmt"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// events is what a window has reported. The browser's goroutine writes it, and the test's reads it.
type events struct {
	mu       sync.Mutex
	loading  bool
	status   int
	problems []string
}

func (e *events) record(event any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch event := event.(type) {
	case *page.EventFrameRequestedNavigation:
		e.loading = e.loading || event.Disposition == page.ClientNavigationDispositionCurrentTab
	case *page.EventFrameStartedLoading:
		e.loading = true
	case *page.EventFrameStoppedLoading, *page.EventNavigatedWithinDocument:
		e.loading = false
	case *network.EventResponseReceived:
		e.recordResponse(event)
	case *runtime.EventExceptionThrown:
		e.problems = append(e.problems, (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		if event.Type == runtime.ConsoleAPICalledTypeError && len(event.Args) > 0 {
			e.problems = append(e.problems, event.Args[0].Description+string(event.Args[0].Value))
		}
	case *log.EventEntryAdded:
		// A refusal is often what a test is after, so responses are judged by recordResponse.
		if event.Entry.Level == log.EntryLevelError && event.Entry.Source != log.EntrySourceNetwork {
			e.problems = append(e.problems, event.Entry.Text)
		}
	}
}

func (e *events) recordResponse(event *network.EventResponseReceived) {
	status, url := int(event.Response.Status), event.Response.URL
	if event.Type == network.ResourceTypeDocument {
		e.status = status
	}
	isAsset := event.Type == network.ResourceTypeImage || strings.Contains(url, "/static/")
	if status == 500 || isAsset && status >= 400 {
		e.problems = append(e.problems, fmt.Sprintf("%s answered %d", url, status))
	}
}

func (e *events) state() (loading bool, status int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.loading, e.status
}

func (e *events) takeProblems() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	problems := e.problems
	e.problems = nil
	return problems
}
