package app

import (
	"context"
	"errors"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"auditorium/governance/members"
	"auditorium/internal/edge"
	"auditorium/internal/health"
	"auditorium/internal/i18n"
	"auditorium/internal/jobs"
	"auditorium/internal/mail"
	"auditorium/internal/outbound"
	"auditorium/models"
	"auditorium/web/accountpages"
	"auditorium/web/communitypages"
)

// Operating is what keeps an instance healthy, and members' data theirs.
type Operating struct {
	Departure *members.Departures
	Mailer    *mail.Service
	Health    *health.Service
	metrics   *edge.Metrics
}

func (a *App) wireOperating(context.Context) error {
	sender, err := mail.NewSender(a.Mail)
	if err != nil {
		return err
	}
	a.Departure = &members.Departures{
		DB: a.DB, Jobs: a.Jobs, Policy: a.Policy, Reports: a.Reports, Descriptions: a.Descriptions, Responses: a.Responses, Images: a.Images,
	}
	a.Mailer = &mail.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Accounts: a.Accounts, Sender: sender}
	a.Health = &health.Service{
		DB: a.DB, Site: a.Site, Store: a.Images.Store, Mail: sender,
		Peers:  outbound.Peers(outbound.Options{AllowPrivate: a.AllowPrivatePeers, Timeout: 3 * time.Second}),
		Client: outbound.Backends(outbound.Options{Timeout: 10 * time.Second, MaxBody: 1 << 20}), More: []health.Probe{a.checkDeliveries, a.checkJobs},
	}
	a.metrics = edge.NewMetrics()
	a.metrics.Gauge("auditorium_jobs_pending", "Jobs that are waiting or running.", a.Jobs.Pending)
	a.metrics.Gauge("auditorium_deliveries_pending", "Activities that have not reached their peer.", a.Fediverse.Deliveries.Backlog)

	jobs.Handle(a.Jobs, jobs.Long, a.Departure.Scrub)
	jobs.Handle(a.Jobs, jobs.Network, a.Mailer.SendLink)
	jobs.Handle(a.Jobs, jobs.Network, a.Mailer.SendNotices)
	a.Jobs.Every(time.Hour, "finish erasures", a.Departure.FinishErasures)
	a.Jobs.Every(time.Hour, "expire reports", a.Departure.ExpireReports)
	a.Jobs.Every(time.Minute, "forget deleted text", a.Departure.ForgetDeleted)
	if sender != nil {
		a.Jobs.Every(time.Minute, "mail notifications", a.Mailer.QueueNotices)
	}
	return nil
}

func (a *App) mountOperating(to routers) {
	to.api.Departure(a.Departure)
	to.api.Mail(a.Mailer)
	to.api.Status(a.Health)
	accountpages.MountData(to.pages, a.Accounts, a.Members, a.Departure, a.Mailer)
	accountpages.MountUnsubscribe(to.pages, to.protocols, a.Mailer)
	communitypages.MountStatus(to.pages, a.Health)
	to.protocols.GET(health.MirrorPath, echo.WrapHandler(a.Health.Mirror(a.TrustedProxy)))
}

// guard wraps every route.
func (a *App) guard(e *echo.Echo) {
	// Pages, the API and federation answer their own errors. This is for the rest, such as feeds.
	e.HTTPErrorHandler = func(err error, c echo.Context) {
		if refusal, refused := errors.AsType[*models.Error](err); refused && !c.Response().Committed {
			refusal.SetRetryAfter(c.Response().Header())
			_ = c.String(refusal.Kind.Status(), i18n.English().Error(err)+"\n") // It fails only if the caller has gone.
			return
		}
		if _, routing := errors.AsType[*echo.HTTPError](err); !routing && c.Request().Context().Err() == nil {
			a.Log.Error("request failed", "route", c.Path(), "error", err)
		}
		e.DefaultHTTPErrorHandler(err, c)
	}
	if a.MetricsAddr != "" {
		e.Use(a.metrics.Measure)
	}
	e.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{
		LogErrorFunc: func(c echo.Context, err error, stack []byte) error {
			a.Log.Error("request panicked", "route", c.Path(), "error", err, "stack", string(stack))
			return err
		},
	}))
	if a.RateLimit {
		e.Use(edge.RateLimit(a.TrustedProxy))
	}
}
