package app

import (
	"context"
	"time"

	"auditorium/governance/home"
	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/notify"
	"auditorium/web/accountpages"
	"auditorium/web/communitypages"
	"auditorium/web/homepages"
)

// Community is who belongs, and how they sign in.
type Community struct {
	Accounts      *accounts.Service
	Members       *members.Service
	Notifications *notify.Service
}

func (a *App) wireCommunity(context.Context) error {
	a.Accounts = accounts.New(a.DB, a.Site)
	a.Members = &members.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Accounts: a.Accounts}
	a.Notifications = &notify.Service{DB: a.DB, Site: a.Site}
	a.Jobs.Every(time.Hour, "prune notifications", a.Notifications.Prune)
	a.Jobs.Every(time.Minute, "answer failed applications", a.Members.DeclineApplicants)
	a.Jobs.Every(time.Hour, "prune logins", a.Accounts.Prune)
	return nil
}

func (a *App) mountCommunity(d doors) {
	d.api.Accounts(a.Accounts)
	d.api.Passkeys(a.Accounts)
	d.api.Members(a.Members)
	d.api.Notifications(a.Notifications)
	accountpages.Mount(d.pages, a.Accounts, a.Members, a.Notifications, a.Mailer.Sender != nil)
	communitypages.Mount(d.pages, a.Members)

	home := &home.Service{
		DB: a.DB, Site: a.Site, Policy: a.Policy, Proposals: a.Proposals, Findings: a.Findings, Notifications: a.Notifications,
		Health: a.Health,
	}
	a.Notifications.Titles = home.Titles
	d.api.Home(home)
	homepages.Mount(d.pages, home, a.Members)
}
