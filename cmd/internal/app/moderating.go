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
	a.Moderation = &moderation.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Kinds: a.Contents, Images: a.Images, Backends: a.Models}
	a.Jobs.Every(time.Minute, "close appeals", a.Moderation.CloseAppeals)
	return nil
}

func (a *App) mountModerating(to routers) {
	to.api.Moderation(a.Moderation)
	moderationpages.Mount(to.pages, a.Moderation)
}
