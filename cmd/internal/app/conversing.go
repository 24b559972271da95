package app

import (
	"context"
	"time"

	"auditorium/api/gateway"
	"auditorium/audit/chat"
	"auditorium/audit/guidance"
	"auditorium/audit/imports"
	"auditorium/internal/jobs"
	"auditorium/internal/ocr"
	"auditorium/models"
	"auditorium/web/chatpages"
	"auditorium/web/extension"
)

// Conversing is members' private conversations, flags and guidance.
type Conversing struct {
	Chat     *chat.Service
	Guidance *guidance.Service
	Imports  *imports.Service
}

func (a *App) wireConversing(context.Context) error {
	a.Chat = &chat.Service{
		DB: a.DB, Site: a.Site, Policy: a.Policy, Backends: a.Models, Meter: a.Meter, Reports: a.Reports,
		Images: a.Images, OCR: ocr.Find(), Log: a.Log,
	}
	a.Guidance = &guidance.Service{DB: a.DB, Stances: a.Stances, Findings: a.Findings}
	a.Imports = &imports.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Images: a.Images, Readers: make(chan struct{}, 1)}

	jobs.Handle(a.Jobs, jobs.Long, a.Imports.Advance)
	a.Jobs.Every(imports.SweepInterval, "destroy waiting exports", a.Imports.Expire)
	a.Jobs.Every(time.Hour, "expire conversations", a.Chat.Expire)
	a.Jobs.Every(time.Minute, "ask whether it happened again", a.Chat.AskCheckIns)
	return nil
}

func (a *App) mountConversing(to routers) {
	to.api.Conversations(a.Chat)
	to.api.Guidance(a.Guidance)
	to.api.Imports(a.Imports)
	gateway.Gateway{Chat: a.Chat, Identify: a.identify(models.LoginToken), Log: a.Log}.Mount(to.protocols)
	chatpages.Mount(to.pages, to.protocols, chatpages.Pages{Chat: a.Chat, Members: a.Members, Notifications: a.Notifications})
	extension.Mount(to.pages, extension.Pages{Accounts: a.Accounts, Members: a.Members})
	chatpages.MountGuidance(to.pages, a.Guidance)
	chatpages.MountImports(to.pages, a.Imports)
}
