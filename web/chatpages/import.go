package chatpages

import (
	"auditorium/audit/imports"
	"auditorium/audit/transcripts"
	"auditorium/models"
	"auditorium/web/page"
)

// formRoom is what the rest of the form may add to the largest export.
const formRoom = 1 << 20

type importHandlers struct{ imports *imports.Service }

// MountImports adds the pages.
func MountImports(router *page.Router, service *imports.Service) {
	h := importHandlers{service}
	router.Get("/imports", h.start)
	router.Upload("/imports", transcripts.MaxUpload+formRoom, h.upload, h.start)
	router.Get("/imports/:id", h.show)
	router.PostFrom("/imports/:id/choice", h.choose, h.show)
	router.Post("/imports/:id/delete", h.discard)
}

func (h importHandlers) start(r *page.Request) error {
	earlier, err := h.imports.List(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(startImportPage(earlier))
}

func readChoice(r *page.Request) (models.ImportChoice, error) {
	positions, err := r.Ints("positions")
	return models.ImportChoice{Positions: positions, All: r.Checked("all"), Branches: r.Checked("branches"), Memory: r.Checked("memory")}, err
}

func (h importHandlers) upload(r *page.Request) error {
	for file, err := range r.Files() {
		if err != nil {
			return err
		}
		staged, err := h.imports.Upload(r.Context(), r.Actor, file, models.ImportChoice{All: r.Checked("all"), Branches: r.Checked("branches")})
		if err != nil {
			return err
		}
		return r.Redirect(models.ImportPath(staged.ID))
	}
	return models.Invalid(transcripts.FileField, models.Msg("page.no_file"))
}

func (h importHandlers) show(r *page.Request) error {
	staged, err := h.imports.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	var entries models.Page[imports.Entry]
	if staged.State == models.ImportChoosing {
		paging := models.Paging{After: models.Cursor(r.Form(turnField)), Limit: models.MaxPageSize}
		if entries, err = h.imports.Entries(r.Context(), r.Actor, r.ID(), r.Form("q"), paging); err != nil {
			return err
		}
	}
	return r.Render(importPage(staged, entries))
}

// turnField is sent by the buttons that show another part of the list. They submit the form so that ticks are carried along.
const turnField = "turn"

func (h importHandlers) choose(r *page.Request) error {
	if r.FormValues(turnField) != nil {
		return h.show(r)
	}
	choice, err := readChoice(r)
	if err != nil {
		return err
	}
	if _, err := h.imports.Choose(r.Context(), r.Actor, r.ID(), choice); err != nil {
		return err
	}
	return r.Redirect(models.ImportPath(r.ID()))
}

func (h importHandlers) discard(r *page.Request) error {
	if err := h.imports.Discard(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/imports", "import.discarded")
}
