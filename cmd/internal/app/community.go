package app

import (
	"context"
	"time"

	"auditorium/governance/home"
	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/mail"
	"auditorium/internal/notify"
	"auditorium/internal/once"
	"auditorium/web/accountpages"
	"auditorium/web/communitypages"
	"auditorium/web/homepages"
)

// Community is who belongs, and how they sign in.
type Community struct {
	Accounts      *accounts.Service
	Members       *members.Service
	Notifications *notify.Service
	Submissions   *once.Store
}

func (a *App) wireCommunity(context.Context) error {
	a.Accounts = accounts.New(a.DB, a.Site, mail.Mailboxes{})
	a.Members = &members.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Accounts: a.Accounts, Proposals: a.Proposals}
	a.Notifications = &notify.Service{DB: a.DB, Site: a.Site, Titles: home.Titles{Site: a.Site, Proposals: a.Proposals}}
	a.Jobs.Every(time.Hour, "prune notifications", a.Notifications.Prune)
	a.Jobs.Every(time.Minute, "answer failed applications", a.Members.DeclineApplicants)
	a.Submissions = &once.Store{DB: a.DB, Log: a.Log, Stretch: a.Accounts.Stretch}
	a.Jobs.Every(time.Hour, "prune submissions", a.Submissions.Prune)
	a.Jobs.Every(time.Hour, "prune logins", a.Accounts.Prune)
	return nil
}

func (a *App) mountCommunity(to routers) {
	to.api.Accounts(a.Accounts)
	to.api.Passkeys(a.Accounts)
	to.api.Members(a.Members)
	to.api.Notifications(a.Notifications)
	accountpages.Mount(to.pages, a.Accounts, a.Members, a.Notifications, a.Mailer.Sender != nil)
	communitypages.Mount(to.pages, a.Members)

	homes := &home.Service{
		DB: a.DB, Site: a.Site, Policy: a.Policy, Proposals: a.Proposals, Findings: a.Findings, Notifications: a.Notifications,
		Health: a.Health,
	}
	to.api.Home(homes)
	homepages.Mount(to.pages, homes, a.Members)
}
