package rig

import (
	"net/url"
	"regexp"

	"auditorium/web/ui"
)

var drawnField = regexp.MustCompile(`name="(` + ui.DrawnPrefix + `\w+)" value="(\w*)"`)

// Drawn adds the page's ui.Drawn fields to a form, which can then be sent later, as from a tab that was left open.
func (r *Response) Drawn(form url.Values) url.Values {
	for _, field := range drawnField.FindAllStringSubmatch(r.Text, -1) {
		form.Set(field[1], field[2])
	}
	return form
}
