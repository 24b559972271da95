package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// Setting is something about a person's device.
type Setting func(p *Person)

// Use changes settings, from now on.
func (p *Person) Use(settings ...Setting) *Person {
	p.t.Helper()
	for _, apply := range settings {
		apply(p)
	}
	return p
}

// Desktop is a laptop's window.
func Desktop(p *Person) { p.resize(1280, 800) }

// Phone is the narrowest screen that pages must fit.
func Phone(p *Person) { p.resize(320, 640) }

// Light prefers the light theme.
func Light(p *Person) { p.preferScheme("light") }

// Dark prefers the dark theme.
func Dark(p *Person) { p.preferScheme("dark") }

// Print lays pages out as for paper.
func Print(p *Person) {
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
}

// NoScript turns off the pages' JavaScript.
func NoScript(p *Person) { p.disableScripts(true) }

// Cookie gives the window a cookie of its site. One that a script sets may not be stored until after the next page has been asked for.
func Cookie(name, value string) Setting {
	return func(p *Person) {
		call(p, network.SetCookie, network.SetCookieParams{Name: name, Value: value, URL: p.site, Path: "/"})
	}
}

func (p *Person) resize(width, height int64) {
	p.width, p.height = width, height
	run(p, "resizing", chromedp.EmulateViewport(width, height))
}

func (p *Person) preferScheme(scheme string) {
	p.scheme = scheme
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}

func (p *Person) disableScripts(disabled bool) {
	p.noScript = disabled
	call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: disabled})
}

func call[P, R any](p *Person, command cdp.Command[P, R], params P) {
	p.t.Helper()
	run(p, command.Method, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}
