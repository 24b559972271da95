package app

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"

	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/sealing"
	"auditorium/web/accountpages"
)

func (a *App) wireLock(context.Context) error {
	a.Locks = &accounts.Locks{Accounts: a.Accounts, History: members.Histories{Departures: a.Departure, Kinds: a.Contents, Log: a.Log}}
	a.Jobs.Every(time.Minute, "seal images that are private again", a.Images.SealUnshared)
	return nil
}

func (a *App) mountLock(to routers) {
	to.api.Lock(a.Locks)
	accountpages.MountLock(to.pages, a.Locks)
}

// withKeyring gives a request the place for its caller's keys, which go when it does.
func withKeyring(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.SetRequest(c.Request().WithContext(sealing.WithKeyring(c.Request().Context())))
		return next(c)
	}
}
