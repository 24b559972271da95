package app

import (
	"context"
	"time"

	"auditorium/governance/members"
	"auditorium/internal/accounts"
)

// Community is who belongs, and how they sign in.
type Community struct {
	Accounts *accounts.Service
	Members  *members.Service
}

func (a *App) wireCommunity(context.Context) error {
	a.Accounts = accounts.New(a.DB, a.Site)
	a.Members = &members.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Accounts: a.Accounts}
	a.Jobs.Every(time.Hour, "prune logins", a.Accounts.Prune)
	return nil
}

func (a *App) mountCommunity(d doors) {
	d.api.Accounts(a.Accounts)
	d.api.Members(a.Members)
}
