package page

import "auditorium/web/ui"

// ChangedValue is a field's value, or nil if it reveals something and is only what the form was drawn with (see ui.Drawn).
// So where a form was left open and the record was changed elsewhere meanwhile, the more private of the two holds.
func ChangedValue[V any](r *Request, name string, value V, reveals bool) *V {
	if drawn, noted := r.form[ui.DrawnPrefix+name]; reveals && noted && drawn[0] == r.Form(name) {
		return nil
	}
	return &value
}
