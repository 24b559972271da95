package browser

import (
	_ "embed"
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

//go:embed find.js
var findScript string

// Near makes the next step take the match that stands closest to some text: Near("First comment").Click("Reply").
func (p *Person) Near(text string) *Person {
	p.near = oneLine(text)
	return p
}

// Click presses the link, button or fold with these words, and waits for any page that it leads to.
func (p *Person) Click(words string) *Person {
	p.t.Helper()
	return p.click(p.find("control", words))
}

// Choose clicks the radio button or checkbox with this label.
func (p *Person) Choose(label string) *Person {
	p.t.Helper()
	return p.click(p.find("choice", label))
}

// ShiftChoose is Choose with Shift held.
func (p *Person) ShiftChoose(label string) *Person {
	p.t.Helper()
	return p.click(p.find("choice", label), chromedp.ButtonModifiers(kb.ModifierShift))
}

// Fill replaces the text of the field with this label. A date is given as 2006-01-02.
func (p *Person) Fill(label, text string) *Person {
	p.t.Helper()
	field := p.find("field", label)
	if text == "" || p.holds(field+`.type === "date"`) {
		return p.set(field, quote(text))
	}
	if p.noMouse {
		p.reach(field)
	}
	Evaluate[bool](p, field+".focus(), "+field+".select(), true")
	call(p, input.InsertText, input.InsertTextParams{Text: text})
	return p
}

// Select picks an option, by its words, in the drop-down list with this label.
func (p *Person) Select(label, option string) *Person {
	p.t.Helper()
	field := p.find("field", label)
	found := "[..." + field + ".options].find((option) => option.text === " + quote(option) + ")"
	p.until(fmt.Sprintf("the option %q", option), found)
	return p.set(field, found+".value")
}

// Upload picks files for the field with this label.
func (p *Person) Upload(label string, paths ...string) *Person {
	p.t.Helper()
	run(p, "choosing files", chromedp.SetUploadFiles(chromedp.JSPath(p.find("field", label)), paths))
	return p
}

// Value is what the field with this label holds.
func (p *Person) Value(label string) string {
	p.t.Helper()
	return Evaluate[string](p, p.find("field", label)+".value")
}

// Chosen reports whether the radio button or checkbox with this label is on.
func (p *Person) Chosen(label string) bool {
	p.t.Helper()
	return Evaluate[bool](p, p.find("choice", label)+".checked")
}

// Press types keys wherever the focus is: text, or constants of chromedp's package kb.
func (p *Person) Press(keys string) *Person {
	p.t.Helper()
	run(p, "pressing keys", chromedp.KeyEvent(keys))
	return p.settle()
}

// TabTo presses Tab until the focus is on the control, field or choice with these words.
func (p *Person) TabTo(words string) *Person {
	p.t.Helper()
	const mostStops = 300
	focused := fmt.Sprintf(`["control", "field", "choice"].some((kind) => (%s)(kind, %s, %s) === document.activeElement)`,
		findScript, quote(words), quote(p.near))
	p.near = ""
	for stops := 0; !p.holds(focused); stops++ {
		require.Less(p.t, stops, mostStops, "the keyboard does not reach %q at %s", words, p.Path())
		run(p, "pressing Tab", chromedp.KeyEvent(kb.Tab))
	}
	return p
}

// find waits for an element, and returns an expression for it that holds until the next search.
func (p *Person) find(kind, words string) string {
	p.t.Helper()
	const found = "window.foundByTest"
	p.until(fmt.Sprintf("the %s %q", kind, words),
		fmt.Sprintf("%s = (%s)(%s, %s, %s)", found, findScript, quote(kind), quote(words), quote(p.near)))
	p.near = ""
	return found
}

// click uses the mouse, so that it misses an element that something else covers.
func (p *Person) click(element string, options ...chromedp.MouseOption) *Person {
	p.t.Helper()
	if p.noMouse {
		return p.operate(element)
	}
	centre := Evaluate[[2]float64](p, `((element) => {
		element.scrollIntoView({block: "center", inline: "center"});
		const box = element.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+element+")")
	run(p, "clicking", chromedp.MouseClickXY(centre[0], centre[1], options...))
	return p.settle()
}

func (p *Person) set(field, value string) *Person {
	p.t.Helper()
	Evaluate[bool](p, field+".value = "+value+`,
		["input", "change"].every((type) => `+field+`.dispatchEvent(new Event(type, {bubbles: true})))`)
	return p.settle()
}
