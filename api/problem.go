package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// problem puts an error in the form of RFC 9457. A fault is logged, and its cause is not told to the caller.
func (s *Server) problem(ctx context.Context, err error) (*huma.ErrorModel, http.Header) {
	printer, headers := i18n.English(), http.Header{}
	problem := &huma.ErrorModel{Status: http.StatusInternalServerError, Detail: printer.Print(models.Msg("api.error.fault"))}
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		problem.Status, problem.Detail = refusal.Kind.Status(), printer.Error(refusal)
		for _, field := range refusal.Fields {
			problem.Errors = append(problem.Errors, &huma.ErrorDetail{Location: "body." + field.Field, Message: printer.Print(field.Message)})
		}
		refusal.SetRetryAfter(headers)
		if refusal.Kind == models.KindUnauthenticated {
			headers.Set("WWW-Authenticate", "Bearer")
		}
	} else if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		problem.Status, problem.Detail = routing.Code, printer.Print(models.Msg("api.error.no_operation"))
	} else if ctx.Err() == nil {
		s.log.ErrorContext(ctx, "API request failed", "error", err)
	}
	problem.Title = http.StatusText(problem.Status)
	return problem, headers
}
