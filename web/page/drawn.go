package page

import "auditorium/web/ui"

// IfChanged is a field's value, or nil if the form was drawn with that value (see ui.Drawn). A form that was left open
// then cannot undo what was done elsewhere meanwhile, such as narrowing an audience.
func IfChanged[V any](r *Request, name string, value V) *V {
	if drawn, noted := r.form[ui.DrawnPrefix+name]; noted && drawn[0] == r.Form(name) {
		return nil
	}
	return &value
}

// Toggled is IfChanged for a checkbox.
func (r *Request) Toggled(name string) *bool { return IfChanged(r, name, r.Checked(name)) }
