package browser

import (
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

// NoMouse has Click, Choose and Fill get to their element by the keyboard, and fail if it cannot.
func NoMouse(p *Person) { p.noMouse = true }

// reach moves the focus to an element: by Tab, and within a group of radio buttons by the arrow keys.
func (p *Person) reach(element string) {
	p.t.Helper()
	const mostStops = 300
	for stops := 0; ; stops++ {
		key := Evaluate[string](p, `((target, at) => target === at ? "" :
			target.type === "radio" && at.name === target.name && at.form === target.form ? "arrow" : "tab")(`+element+", document.activeElement)")
		if key == "" {
			return
		}
		require.Less(p.t, stops, mostStops, "the keyboard does not reach a control at %s", p.Path())
		run(p, "moving the focus", chromedp.KeyEvent(map[string]string{"arrow": kb.ArrowDown, "tab": kb.Tab}[key]))
	}
}

func (p *Person) operate(element string) *Person {
	p.t.Helper()
	p.reach(element)
	if p.holds(element + `.matches("input")`) {
		return p.Press(" ")
	}
	return p.Press(kb.Enter)
}
