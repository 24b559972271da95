// Package chatpages is a member's private conversations: holding one, pasting one, flagging a turn and taking evidence.
package chatpages

import (
	"github.com/labstack/echo/v4"

	"auditorium/audit/chat"
	"auditorium/governance/members"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/reportpages"
	"auditorium/web/ui"
)

// Pages serves the pages.
type Pages struct {
	Chat          *chat.Service
	Members       *members.Service
	Notifications *notify.Service
}

// Mount adds the pages. The share target goes on e, as a phone can send no form token with it.
func Mount(router *page.Router, e *echo.Echo, p Pages) {
	router.Get("/moments", page.SignedIn(p.composeMoment))
	router.Upload("/moments", reportpages.MaxUpload, p.saveMoment, page.SignedIn(p.composeMoment))
	router.Get(ui.ManifestPath, p.manifest)
	e.POST(sharePath, router.Adapt(p.share))

	router.Form("/conversations", p.list, p.start)
	router.Get("/conversations/:id", p.show)
	router.PostFrom("/conversations/:id/turns", p.say, p.show)
	router.Form("/conversations/:id/edit", p.edit, p.revise)
	router.Form("/conversations/:id/original", p.showOriginal, p.reread)
	router.Post("/conversations/:id/original/delete", p.deleteOriginal)
	router.Post("/conversations/:id/delete", p.delete)
	router.Form("/conversations/:id/help", p.help, p.answerHelp)
	router.Form("/conversations/:id/evidence", p.chooseEvidence, p.previewEvidence)
	router.PostFrom("/conversations/:id/drafts", p.draft, p.chooseEvidence)

	router.Post("/turns/:id/without-guidance", p.askWithoutGuidance)
	router.Post("/turns/:id/flag", p.flag)
	router.Form("/flags/:id", p.showFlag, p.reviseFlag)
	router.Post("/flags/:id/delete", p.unflag)
	router.Get("/me/timeline", p.timeline)
	router.Get(models.CheckInsPath, p.checkIns)
	router.Post(models.CheckInsPath+"/:id", p.answerCheckIn)
}

// below is the address of a page or an action that belongs to a conversation.
func below(conversation models.ID, name string) string {
	return models.ConversationPath(conversation) + "/" + name
}

// within is the frame of a page that belongs to a conversation.
func within(c chat.Conversation, title, lede models.Key) ui.Page {
	return ui.Page{
		Title: title, Lede: lede, Section: ui.MinePath, Meta: ui.Audience(models.AudiencePrivate),
		Back: ui.Link{Text: c.Title, URL: models.ConversationPath(c.ID)},
	}
}
