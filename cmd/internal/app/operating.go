package app

import (
	"context"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

// Operating is what keeps an instance healthy, and members' data theirs.
type Operating struct{}

func (a *App) wireOperating(context.Context) error {
	return nil
}

func (a *App) mountOperating(doors) {}

// guard wraps every route.
func (a *App) guard(e *echo.Echo) {
	e.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{
		LogErrorFunc: func(c echo.Context, err error, stack []byte) error {
			a.Log.Error("request panicked", "route", c.Path(), "error", err, "stack", string(stack))
			return err
		},
	}))
}
