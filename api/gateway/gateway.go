// Package gateway speaks OpenAI's chat API under /gateway/v1, so that members can use their usual chat app with their guidance applied.
package gateway

import (
	"context"
	"errors"
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"auditorium/audit/backends"
	"auditorium/audit/chat"
	"auditorium/internal/accounts"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Gateway answers chat apps.
type Gateway struct {
	Chat *chat.Service
	// Identify finds who holds an API token. An empty or unknown one gives a visitor.
	Identify func(ctx context.Context, token string) (models.Actor, error)
	Log      *slog.Logger
}

// Mount adds the gateway's routes.
func (g Gateway) Mount(e *echo.Echo) {
	e.GET(models.GatewayPath+"/models", g.serve(g.listModels))
	e.GET(models.GatewayPath+"/models/:name", g.serve(g.showModel))
	e.POST(models.GatewayPath+"/chat/completions", g.serve(g.complete))
	e.OPTIONS(models.GatewayPath+"/*", preflight)
	e.RouteNotFound(models.GatewayPath+"/*", g.serve(func(echo.Context, models.Actor) error { return models.NotFound() }))
}

// preflight lets chat apps that run in a browser call the gateway. That is safe because it never reads a cookie.
func preflight(c echo.Context) error {
	header := c.Response().Header()
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Access-Control-Allow-Headers", "Authorization, *")
	return c.NoContent(http.StatusNoContent)
}

func (g Gateway) serve(handle func(echo.Context, models.Actor) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Access-Control-Expose-Headers", ignoredHeader+", Retry-After, X-Should-Retry")
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		actor, err := g.authenticate(c.Request())
		if err == nil {
			c.SetRequest(c.Request().WithContext(models.WithActor(c.Request().Context(), actor)))
			err = handle(c, actor)
		}
		if err == nil {
			return nil
		}
		status, body := g.explain(c, err)
		return sendFailure(c, status, body)
	}
}

func (g Gateway) authenticate(request *http.Request) (models.Actor, error) {
	actor, err := g.Identify(request.Context(), accounts.Bearer(request))
	switch {
	case err != nil:
		return actor, err
	case !actor.SignedIn():
		return actor, &models.Error{Kind: models.KindUnauthenticated, Message: models.Msg("gateway.error.key")}
	case actor.Scope != models.ScopeFull && actor.Scope != models.ScopeGateway:
		return actor, models.Forbidden(models.Msg("api.error.scope", "scope", string(actor.Scope)))
	}
	return actor, policies.RequireMember(actor)
}

type listedModel struct {
	ID      string `json:"id"`
	Object  string `json:"object"`
	Created int64  `json:"created"`
	OwnedBy string `json:"owned_by"`
}

func (g Gateway) listModels(c echo.Context, _ models.Actor) error {
	return c.JSON(http.StatusOK, struct {
		Object string        `json:"object"`
		Data   []listedModel `json:"data"`
	}{"list", lists.Map(g.Chat.Chatters(), listed)})
}

func (g Gateway) showModel(c echo.Context, _ models.Actor) error {
	backend, err := g.Chat.Chatter(c.Param("name"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, listed(backend.Info))
}

func listed(b backends.Info) listedModel {
	return listedModel{ID: b.Name, Object: "model", OwnedBy: b.System}
}

type failure struct {
	Error struct {
		Message string  `json:"message"`
		Type    string  `json:"type"`
		Param   *string `json:"param"`
		Code    string  `json:"code"`
	} `json:"error"`
}

// explain puts an error in OpenAI's form. A fault is logged, and its cause is not told to the caller.
func (g Gateway) explain(c echo.Context, err error) (status int, body failure) {
	ctx := c.Request().Context()
	refusal, refused := errors.AsType[*models.Error](err)
	if !refused {
		if ctx.Err() == nil {
			g.Log.ErrorContext(ctx, "gateway request failed", "error", err)
		}
		refusal = &models.Error{Kind: "fault", Message: models.Msg("api.error.fault")}
	}
	status, problem := refusal.Kind.Status(), &body.Error
	problem.Message, problem.Type, problem.Code = i18n.English().Print(refusal.Message), "invalid_request_error", string(refusal.Kind)
	if len(refusal.Fields) > 0 {
		problem.Message, problem.Param = i18n.English().Print(refusal.Fields[0].Message), &refusal.Fields[0].Field
	}
	switch {
	case problem.Param != nil && *problem.Param == "backend":
		status, problem.Param, problem.Code = http.StatusNotFound, new("model"), "model_not_found"
	case status == http.StatusUnprocessableEntity, status == http.StatusConflict:
		status = http.StatusBadRequest
	case status == http.StatusUnauthorized:
		problem.Code = "invalid_api_key"
	case status == http.StatusTooManyRequests:
		problem.Type = "rate_limit_error"
		refusal.SetRetryAfter(c.Response().Header())
	case status >= http.StatusInternalServerError:
		problem.Type = "server_error"
		refusal.SetRetryAfter(c.Response().Header())
	}
	// The back end has been retried already, and each new try would count against the member's quota.
	c.Response().Header().Set("X-Should-Retry", "false")
	return status, body
}
