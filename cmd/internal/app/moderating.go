package app

import (
	"context"
	"time"

	"auditorium/governance/moderation"
	"auditorium/governance/motions"
	"auditorium/models"
	"auditorium/web/moderationpages"
)

// Moderating is applications, complaints, sanctions and appeals.
type Moderating struct {
	Moderation *moderation.Service
}

func (a *App) wireModerating(context.Context) error {
	a.Members.Proposals = a.Proposals
	a.Proposals.Kinds[models.AdmitMember] = motions.AdmitMember{Policy: a.Policy}
	a.Moderation = &moderation.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Reports: a.Reports, Images: a.Images, Backends: a.Models}
	a.Jobs.Every(time.Minute, "close appeals", a.Moderation.CloseAppeals)
	return nil
}

func (a *App) mountModerating(d doors) {
	d.api.Moderation(a.Moderation)
	moderationpages.Mount(d.pages, a.Moderation)
}
