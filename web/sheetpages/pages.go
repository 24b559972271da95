// Package sheetpages imports a spreadsheet of reports, and lets the real author of one claim it.
package sheetpages

import (
	"context"
	"io"
	"slices"
	"strconv"

	"auditorium/audit/sheets"
	"auditorium/internal/markup"
	"auditorium/internal/sheet"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// formRoom is what the rest of the form may add to the largest upload.
const formRoom = 1 << 20

type handlers struct{ sheets *sheets.Service }

// Mount adds the pages.
func Mount(router *page.Router, service *sheets.Service) {
	h := handlers{service}
	router.Get("/sheets", h.start)
	router.Upload("/sheets", sheets.MaxUpload+formRoom, h.upload, h.start)
	router.Get("/sheets/:id", h.show)
	router.Get("/sheets/:id/preview", func(r *page.Request) error { return r.Redirect(models.SheetPath(r.ID())) })
	router.PostFrom("/sheets/:id/preview", h.preview, h.show)
	router.PostFrom("/sheets/:id/import", h.begin, h.show)
	router.Post("/sheets/:id/delete", h.undo)

	router.Post("/reports/:id/claim-link", h.newClaimLink)
	router.Form("/claims/:secret", h.offer, h.claim)
}

func (h handlers) start(r *page.Request) error {
	earlier, err := h.sheets.List(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	refusal := h.sheets.MayImport(r.Context(), r.Actor)
	if refusal != nil && len(earlier.Items) == 0 { // Whoever has lost the permission can still undo.
		return refusal
	}
	return r.Render(startPage(earlier, refusal == nil))
}

func (h handlers) upload(r *page.Request) error {
	held, err := h.sheets.Upload(r.Context(), r.Actor, func(yield func(io.Reader, error) bool) {
		for file, err := range r.Files() {
			if !yield(file, err) {
				return
			}
		}
	})
	if err != nil {
		return err
	}
	return r.Redirect(models.SheetPath(held.ID))
}

func (h handlers) get(r *page.Request) (sheets.Sheet, error) {
	headingRow, _ := strconv.Atoi(r.Query("heading_row")) // Anything else leaves it to be found.
	held, err := h.sheets.Get(r.Context(), r.Actor, r.ID(), headingRow)
	return held, explainGone(err)
}

func explainGone(err error) error {
	return models.IfNotFound(err, &models.Error{Kind: models.KindNotFound, Message: models.Msg("sheet.error.gone")})
}

func (h handlers) show(r *page.Request) error {
	held, err := h.get(r)
	if err != nil {
		return err
	}
	if held.File == nil {
		return r.Render(accountPage(held))
	}
	return r.Render(matchPage(held, sheets.Match{Columns: held.File.Columns, Audience: models.AudienceMembers, HeadingRow: held.File.HeadingRow}))
}

func readMatch(r *page.Request) (match sheets.Match, err error) {
	match = sheets.Match{
		Columns: map[sheets.Field]string{}, Audience: models.Audience(r.Form("audience")), System: r.Form("system"), DateOrder: sheet.DateOrder(r.Form("date_order")),
	}
	for _, field := range sheets.Fields() {
		match.Columns[field] = r.Form(sheets.ColumnField(field))
	}
	match.HeadingRow, err = r.Int("heading_row")
	return match, err
}

func (h handlers) preview(r *page.Request) error {
	match, err := readMatch(r)
	if err != nil {
		return err
	}
	held, err := h.sheets.Get(r.Context(), r.Actor, r.ID(), match.HeadingRow)
	if err != nil || held.File == nil { // It was imported or deleted from another tab.
		return r.Redirect(models.SheetPath(r.ID()))
	}
	if r.Checked("change") {
		return r.Render(matchPage(held, match))
	}
	preview, err := h.sheets.Preview(r.Context(), r.Actor, r.ID(), match)
	if err != nil {
		return err
	}
	return r.Render(previewPage(held, match, preview))
}

func (h handlers) begin(r *page.Request) error {
	match, err := readMatch(r)
	if err != nil {
		return err
	}
	begun, err := h.sheets.Import(r.Context(), r.Actor, r.ID(), match)
	if err != nil {
		return explainGone(err)
	}
	return r.Redirect(models.SheetPath(begun.ID))
}

func (h handlers) undo(r *page.Request) error {
	held, err := h.get(r)
	if err != nil {
		return err
	}
	if r.Checked("file_only") && held.File == nil { // "Delete the file" in a stale tab must not undo the import.
		return r.Redirect(models.SheetPath(held.ID))
	}
	if err := h.sheets.Undo(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/sheets", "sheet.deleted")
}

func (h handlers) newClaimLink(r *page.Request) error {
	link, err := h.sheets.NewClaimLink(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(claimLinkPage(r.ID(), link))
}

func (h handlers) offer(r *page.Request) error {
	if !r.Actor.SignedIn() {
		return r.Render(signInFirstPage(models.ClaimPath(r.Param("secret"))))
	}
	offer, err := h.sheets.Offer(r.Context(), r.Actor, r.Param("secret"))
	if err != nil {
		return err
	}
	return r.Render(offerPage(models.ClaimPath(r.Param("secret")), offer))
}

func (h handlers) claim(r *page.Request) error {
	report, err := h.sheets.Claim(r.Context(), r.Actor, r.Param("secret"), sheets.Claiming{Anonymous: r.Checked("anonymous")})
	if err != nil {
		return err
	}
	return r.Done(models.ReportPath(report.ID), "claim.done")
}

func headingChoices(headings []string) []ui.Choice {
	choices := []ui.Choice{{Label: "sheet.column.none"}}
	for _, heading := range headings {
		choices = append(choices, ui.Choice{Value: heading, Text: markup.Excerpt(heading, 80)})
	}
	return choices
}

// asksDateOrder is true once the dates have proved ambiguous.
func asksDateOrder(ctx context.Context, match sheets.Match) bool {
	visit := ui.Current(ctx)
	return match.DateOrder != "" || visit.Typed.Get("date_order") != "" ||
		visit.Refusal != nil && slices.ContainsFunc(visit.Refusal.Fields, func(f models.FieldError) bool { return f.Field == "date_order" })
}

// withoutPictures leaves out what the reader of an offer may not be able to load until they have claimed it.
func withoutPictures(content models.ReportContent) models.ReportContent {
	content.Evidence = slices.DeleteFunc(slices.Clone(content.Evidence), func(e models.Evidence) bool { return e.Kind == models.EvidenceImages })
	return content
}
