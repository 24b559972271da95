package app

import (
	"slices"

	"github.com/labstack/echo/v4"

	"auditorium/federation"
	"auditorium/federation/actors"
	"auditorium/internal/edge"
	"auditorium/models"
)

// cachePublicRoutes covers the routes that a boosted finding sends thousands of servers and readers to.
// Every write that changes one of them must raise the public version.
func (a *App) cachePublicRoutes(e *echo.Echo) {
	routes := []string{
		models.FindingsPath, models.FindingPath(":id"), models.AtomPath, models.JSONFeedPath,
		actors.WebFingerPath, actors.ActorsPath + ":actor", actors.PostsPath + ":id",
	}
	cache := edge.NewCache(a.DB.PublicVersion, a.Clock.Now)
	e.Use(func(route echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if slices.Contains(routes, c.Path()) && federation.Cacheable(c) {
				return cache.Serve(route)(c)
			}
			return route(c)
		}
	})
}
