package chatpages

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"auditorium/audit/chat"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/static"
)

const (
	sharePath = "/share"
	maxShared = 4 << 20
)

func (Pages) composeMoment(r *page.Request) error { return r.Render(momentPage("")) }

func (p Pages) saveMoment(r *page.Request) error {
	conversation, err := p.Chat.Paste(r.Context(), r.Actor, chat.Pasted{Text: r.Form("text")})
	if err != nil {
		return err
	}
	return r.Done(below(conversation.ID, "help"), "chat.moment.saved")
}

func (p Pages) help(r *page.Request) error {
	conversation, err := p.Chat.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	help, err := p.Chat.Help(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(helpPage(conversation, help))
}

// share takes text from a phone's share sheet. It comes by POST, which keeps it out of histories and proxies' logs.
// Nothing proves that the member sent it, so it is only put in the box for them to save.
func (Pages) share(r *page.Request) error {
	request := r.HTTP()
	request.Body = http.MaxBytesReader(r.Echo().Response(), request.Body, maxShared)
	if request.ParseForm() != nil {
		return models.TooLarge(models.Msg("page.too_large").Int("megabytes", maxShared>>20))
	}
	parts := []string{cmp.Or(request.PostForm.Get("text"), request.PostForm.Get("title")), request.PostForm.Get("url")}
	text := strings.TrimSpace(strings.Join(slices.Compact(parts), "\n\n"))
	if !r.Actor.SignedIn() {
		return r.Render(signedOutPage(text))
	}
	return r.Render(momentPage(text))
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
			Action  string            `json:"action"`
			Method  string            `json:"method"`
			Enctype string            `json:"enctype"`
			Params  map[string]string `json:"params"`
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
		Share: target{sharePath, http.MethodPost, "application/x-www-form-urlencoded", map[string]string{"title": "title", "text": "text", "url": "url"}},
	})
}
