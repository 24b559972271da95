// Package ui holds the components from which every page is made.
//
// A parameter of type models.Key is a catalogue key, a models.Message is a key with arguments, and a string is shown as
// it is. Components space themselves, so a page seldom needs a class. Where it does, it adds a file to web/static/css,
// built on the tokens in 00-tokens.css; a script goes in web/static/js and is loaded by Script. Inline styles and
// scripts are refused by the content security policy.
//
// A page with a list and a form:
//
//	templ notesPage(notes models.Page[Note]) {
//		@ui.Layout(ui.Page{Title: "note.list", Lede: "note.lede"}) {
//			@ui.List() {
//				for _, note := range notes.Items {
//					@ui.Item(note.Title, note.URL) {
//						@ui.Excerpt(note.Text)
//						@ui.Meta() {
//							@ui.Byline(note.Byline)
//							@ui.Time(note.Created)
//							@ui.Audience(note.Audience)
//						}
//					}
//				}
//			}
//			@ui.Pager(notes.Next)
//			@ui.Form("/notes") {
//				@ui.TextArea(ui.Field{Name: "text", Label: "note.text", Hint: "note.text_hint", Required: true})
//				@ui.Button(ui.Primary, "note.save")
//			}
//		}
//	}
//
// Its handlers, on a page.Router. When create returns a models.Error, list runs again, and the form shows what was typed
// with each problem beside its field:
//
//	router.Form("/notes", h.list, h.create)
//
//	func (h handlers) list(r *page.Request) error {
//		notes, err := h.notes.List(r.Context(), r.Actor, r.Paging())
//		if err != nil {
//			return err
//		}
//		return r.Render(notesPage(notes))
//	}
//
//	func (h handlers) create(r *page.Request) error {
//		note, err := h.notes.Create(r.Context(), r.Actor, r.Form("text"))
//		if err != nil {
//			return err
//		}
//		return r.Done(note.URL, "note.saved")
//	}
package ui
