package demo

import (
	"slices"
	"strconv"
	"time"

	"auditorium/cmd/internal/app"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/web/page"
)

const (
	controlsPath = "/demo"
	clockStep    = 3*24*time.Hour + time.Minute // Just past an everyday vote's deadline.
)

// mount adds what only the demo has: signing in with one click, the tour, and moving the clock.
func (s *stage) mount(instance *app.App, pages *page.Router) {
	here := func() *community {
		return s.communities()[slices.IndexFunc(s.communities(), func(c *community) bool { return c.Site == instance.Site })]
	}
	pages.Get(controlsPath, s.whenReady(func(r *page.Request) error { return r.Render(controls(s, here())) }))
	pages.Post(controlsPath+"/sign-in", s.whenReady(func(r *page.Request) error {
		actor, known := here().parts()[models.Role(r.Form("role"))]
		if !known {
			return models.NotFound()
		}
		return enter(r, instance, actor, "/")
	}))
	// A GET, so that the tour can lead from one instance to another. The demo has nothing to protect.
	pages.Get(controlsPath+"/tour/:stop", s.whenReady(func(r *page.Request) error {
		n, err := strconv.Atoi(r.Param("stop"))
		if err != nil || n < 0 || n >= len(s.stops) || s.stops[n].at != here() {
			return models.NotFound()
		}
		return enter(r, instance, s.stops[n].as, s.stops[n].path)
	}))
	pages.Post(controlsPath+"/clock", s.whenReady(func(r *page.Request) error {
		instance.Clock.Advance(clockStep)
		for _, c := range s.communities() {
			if err := c.Jobs.Sweep(r.Context()); err != nil {
				return err
			}
		}
		return r.Done(controlsPath, "demo.clock.moved")
	}))
}

// whenReady holds a request that came early until there is something to show.
func (s *stage) whenReady(handle func(*page.Request) error) func(*page.Request) error {
	return func(r *page.Request) error {
		select {
		case <-s.ready:
			return handle(r)
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	}
}

func (c *community) parts() map[models.Role]models.Actor {
	return map[models.Role]models.Actor{
		models.RoleMember: c.member(), models.RoleModerator: c.moderator(), models.RolePractitioner: c.practitioner,
	}
}

func enter(r *page.Request, instance *app.App, actor models.Actor, path string) error {
	if !actor.SignedIn() {
		if err := r.SignOut(); err != nil {
			return err
		}
		return r.Redirect(path)
	}
	secret, err := database.Change(r.Context(), instance.DB, func(tx *database.Tx) (string, error) {
		return accounts.Issue(tx, actor.ID, models.LoginBrowser)
	})
	if err != nil {
		return err
	}
	if err := r.SignIn(secret); err != nil {
		return err
	}
	return r.Redirect(path)
}
