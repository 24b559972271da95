package app

import (
	"context"
	"time"

	"auditorium/governance/moderation"
	"auditorium/web/moderationpages"
)

// Moderating is applications, complaints, sanctions and appeals.
type Moderating struct {
	Moderation *moderation.Service
}

func (a *App) wireModerating(context.Context) error {
	a.Moderation = &moderation.Service{
		DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Kinds: a.Contents, Images: a.Images, Backends: a.Models, Proposals: a.Proposals,
	}
	a.Jobs.Every(time.Minute, "close appeals", a.Moderation.CloseAppeals)
	a.Jobs.Every(15*time.Second, "call juries for complaints", a.Moderation.CallJuries)
	a.Jobs.Every(time.Second, "forget kept revisions", a.Moderation.ForgetRevisions)
	return nil
}

func (a *App) mountModerating(to routers) {
	to.api.Moderation(a.Moderation)
	moderationpages.Mount(to.pages, a.Moderation)
}
