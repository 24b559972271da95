package chatpages

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"auditorium/internal/i18n"
	"auditorium/internal/media"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/reportpages"
	"auditorium/web/static"
)

const sharePath = "/share"

// share takes text and screenshots from a phone's share sheet. They come by POST, which keeps them out of histories and
// proxies' logs. Nothing proves that the member sent them, so they are only put in the box for them to save. Until
// then an image is an unused upload, and is deleted in a day.
func (p Pages) share(r *page.Request) error {
	if err := r.ReadUnproven(reportpages.MaxUpload); err != nil {
		return err
	}
	var (
		screenshots []models.ID
		refusal     error
		hadFiles    bool
	)
	// A share sheet is no site. No other site gets to fill the member's storage.
	if from := r.HTTP().Header.Get("Sec-Fetch-Site"); r.Actor.IsMember() && from != "cross-site" && from != "same-site" {
		refusal = reportpages.Receive(r, p.Chat.Images, func(ids []models.ID) error { screenshots = ids; return nil })
	}
	for _, err := range r.Files() {
		hadFiles = err == nil
		break
	}
	parts := []string{cmp.Or(r.Form("text"), r.Form("title")), r.Form("url")}
	text := strings.TrimSpace(strings.Join(slices.Compact(parts), "\n\n"))
	if !r.Actor.SignedIn() {
		return r.Render(signedOutPage(text, hadFiles))
	}
	show := func(r *page.Request) error { return r.Render(momentPage(text, screenshots)) }
	if refusal != nil {
		return r.Retry(refusal, show)
	}
	return show(r)
}

// manifest lets a phone install the instance, which then stands in its share sheet.
func (p Pages) manifest(r *page.Request) error {
	community, err := p.Members.Community(r.Context(), models.Actor{Role: models.RoleVisitor})
	if err != nil {
		return err
	}
	type (
		icon struct {
			Source string `json:"src"`
			Sizes  string `json:"sizes"`
			Type   string `json:"type"`
		}
		target struct {
			Action  string         `json:"action"`
			Method  string         `json:"method"`
			Enctype string         `json:"enctype"`
			Params  map[string]any `json:"params"`
		}
	)
	r.Echo().Response().Header().Set("Content-Type", "application/manifest+json")
	return r.Echo().JSON(http.StatusOK, struct {
		Name    string `json:"name"`
		Start   string `json:"start_url"`
		Display string `json:"display"`
		Icons   []icon `json:"icons"`
		Share   target `json:"share_target"`
	}{
		Name: cmp.Or(community.Name, i18n.T(r.Context(), "ui.product")), Start: "/", Display: "minimal-ui",
		Icons: []icon{{static.URL(static.Icon), "any", "image/svg+xml"}},
		Share: target{sharePath, http.MethodPost, echo.MIMEMultipartForm, map[string]any{
			"title": "title", "text": "text", "url": "url",
			"files": []map[string]any{{"name": media.Field, "accept": []string{"image/*"}}},
		}},
	})
}
