package browser

import "github.com/chromedp/cdproto/input"

// Drag draws with the mouse across the element that a CSS selector matches. Points are shares of its width and height.
func (p *Person) Drag(selector string, from, to [2]float64) *Person {
	p.t.Helper()
	element := "document.querySelector(" + quote(selector) + ")"
	p.until(selector, element)
	box := Evaluate[struct{ X, Y, Width, Height float64 }](p,
		element+`.scrollIntoView({block: "center"}), `+element+".getBoundingClientRect().toJSON()")
	mouse := func(event input.DispatchMouseEventParams, at [2]float64) {
		event.X, event.Y, event.Button = box.X+at[0]*box.Width, box.Y+at[1]*box.Height, "left"
		call(p, input.DispatchMouseEvent, event)
	}
	mouse(input.DispatchMouseEventParams{Type: "mousePressed"}, from)
	mouse(input.DispatchMouseEventParams{Type: "mouseMoved"}, to)
	mouse(input.DispatchMouseEventParams{Type: "mouseReleased"}, to)
	return p.settle()
}
