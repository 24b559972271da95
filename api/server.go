// Package api is the JSON API under /api/v1. Each operation decodes a request, calls one service and encodes its answer.
package api

import (
	"context"
	"log/slog"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"

	"auditorium/internal/accounts"
	"auditorium/internal/jsonstream"
	"auditorium/internal/once"
	"auditorium/models"
)

// Prefix is the root of every operation's path.
const Prefix = "/api/v1"

// Identify finds who holds an API token. An empty or unknown one gives a visitor.
type Identify func(ctx context.Context, token string) (models.Actor, error)

// Server is the API, to which each noun adds its operations.
type Server struct {
	huma        huma.API
	site        models.Site
	identify    Identify
	submissions *once.Store
	log         *slog.Logger
}

// New serves the API and its OpenAPI document on e.
func New(e *echo.Echo, site models.Site, version string, identify Identify, submissions *once.Store, log *slog.Logger) *Server {
	config := huma.DefaultConfig("Auditorium", version)
	config.DocsPath = "" // That page loads from another origin.
	config.OnAddOperation = append(config.OnAddOperation, stateLimits)
	config.SchemasPath, config.CreateHooks = "", nil
	config.Servers = []*huma.Server{{URL: site.URL(Prefix)}}
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"token": {}}, {}}
	format := huma.Format{Marshal: jsonstream.Write, Unmarshal: huma.DefaultJSONFormat.Unmarshal}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	config.Transformers = []huma.Transformer{rewordValidation}
	admitTranscripts(config.Components.Schemas)

	s := &Server{site: site, identify: identify, submissions: submissions, log: log}
	group := e.Group(Prefix, s.prepare, s.submitOnce)
	s.huma = humaecho.NewV4WithGroup(e, group, config)
	return s
}

// prepare sets the headers of every answer, and turns the router's own refusals into problems.
func (s *Server) prepare(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		err := s.authenticate(c)
		if err == nil {
			err = next(c)
		}
		if err == nil || c.Response().Committed {
			return err
		}
		return s.refuse(c, inQuery, err)
	}
}

func actorOf(ctx context.Context) models.Actor { return models.ActorOf(ctx) }

// authenticate refuses a bad token outright, so that a script never mistakes a visitor's view for its own.
func (s *Server) authenticate(c echo.Context) error {
	request := c.Request()
	actor, err := s.identify(request.Context(), accounts.Bearer(request))
	switch {
	case err != nil:
		return err
	case request.Header.Get("Authorization") != "" && !actor.SignedIn():
		return &models.Error{Kind: models.KindUnauthenticated, Message: models.Msg("api.error.token")}
	case actor.SignedIn() && !inScope(actor.Scope, request.Method, c.Path()):
		return models.Forbidden(models.Msg("api.error.scope", "scope", string(actor.Scope)))
	}
	c.SetRequest(request.WithContext(models.WithActor(request.Context(), actor)))
	return checkQuery(request)
}
