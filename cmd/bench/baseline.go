package main

import (
	"context"
	"io"
	"net/http"
	"os"
	"strconv"
	"sync/atomic"

	"github.com/labstack/echo/v4"

	"auditorium/internal/accounts"
	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/models"
)

// baselineCommand serves the baselines. It is a process of its own, as the server that it is compared with is.
type baselineCommand struct {
	Addr, Data, Database string
}

func (c baselineCommand) Run(ctx context.Context) error {
	db, err := database.Connect(database.Location{Folder: c.Data, URL: c.Database}, &clock.Clock{})
	if err != nil {
		return err
	}
	defer db.Close()
	var body atomic.Pointer[[]byte]
	e := echo.New()
	e.GET("/healthz", func(c echo.Context) error { return c.NoContent(http.StatusOK) })
	e.PUT("/bytes", func(c echo.Context) error {
		given, err := io.ReadAll(c.Request().Body)
		body.Store(&given)
		return err
	})
	e.GET("/bytes", func(c echo.Context) error {
		c.Response().Header().Set("Content-Length", strconv.Itoa(len(*body.Load())))
		return c.HTMLBlob(http.StatusOK, *body.Load())
	})
	e.GET("/page", func(c echo.Context) error {
		// GORM as it comes: on the same connections, without the statements that Auditorium keeps prepared.
		tx := db.Read(c.Request().Context())
		plain, err := tx.DB.DB()
		if err != nil {
			return err
		}
		tx.Statement.ConnPool = plain
		return threeQueryPage(c, tx)
	})
	context.AfterFunc(ctx, func() { _ = e.Close() })
	e.HideBanner, e.HidePort = true, true
	return e.Start(c.Addr)
}

// threeQueryPage finds who asks, the twenty latest reports, and their titles.
func threeQueryPage(c echo.Context, tx *database.Tx) error {
	login, err := database.One[models.Login](tx.Where("secret_hash = ?", accounts.HashSecret(c.QueryParam("login"))))
	if err != nil {
		return err
	}
	latest, err := database.Column[models.ID](tx.Model(&models.Report{}).Order("created_at DESC, id DESC").Limit(20), "revision_id")
	if err != nil {
		return err
	}
	revisions, err := database.All[models.ReportRevision](tx.Select("report_id", "title", "system", "observation", "created_at").Where("id IN ?", latest))
	if err != nil {
		return err
	}
	return plainList(login.MemberID, revisions).Render(c.Request().Context(), c.Response())
}

func (r run) serveBaselines(ctx context.Context) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &process{}
	if p.addr, err = freeAddress(ctx); err != nil {
		return nil, err
	}
	return p, p.start(ctx, self, "baseline", "--addr", p.addr, "--data", r.subject.Data, "--database", r.subject.Database)
}
