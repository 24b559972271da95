package api

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"auditorium/internal/i18n"
	"auditorium/internal/markup"
	"auditorium/models"
)

// place is the part of a request in which its fields are.
type place string

const (
	inBody  place = "body"
	inQuery place = "query"
)

// refuse answers with a problem from outside an operation.
func (s *Server) refuse(c echo.Context, fields place, err error) error {
	problem, headers := s.problem(c.Request().Context(), fields, err)
	maps.Copy(c.Response().Header(), headers)
	c.Response().Header().Set("Content-Type", "application/problem+json")
	return c.JSON(problem.Status, problem)
}

// problem puts an error in the form of RFC 9457. A fault is logged, and its cause is not told to the caller.
func (s *Server) problem(ctx context.Context, fields place, err error) (*huma.ErrorModel, http.Header) {
	printer, headers := i18n.English(), http.Header{}
	problem := &huma.ErrorModel{Status: http.StatusInternalServerError, Detail: printer.Print(models.Msg("api.error.fault"))}
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		problem.Status, problem.Detail = refusal.Kind.Status(), printer.Error(refusal)
		for _, field := range refusal.Fields {
			problem.Errors = append(problem.Errors, &huma.ErrorDetail{Location: string(fields) + "." + field.Field, Message: printer.Print(field.Message)})
		}
		if models.IsStale(err) {
			problem.Status = http.StatusPreconditionFailed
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

const maxValidationErrors = 20

// rewordValidation gives huma's own refusals the form of ours. As they come, each error repeats the object that it was found in,
// so a request with many would be answered with many copies of itself.
func rewordValidation(_ huma.Context, _ string, answer any) (any, error) {
	problem, ok := answer.(*huma.ErrorModel)
	if !ok || problem.Detail != "validation failed" {
		return answer, nil
	}
	problem.Errors = problem.Errors[:min(len(problem.Errors), maxValidationErrors)]
	sentences := make([]string, len(problem.Errors))
	for i, detail := range problem.Errors {
		if missing, found := strings.CutPrefix(detail.Message, "expected required property "); found {
			detail.Location += "." + strings.TrimSuffix(missing, " to be present")
			detail.Message = i18n.English().Print(models.Msg("api.error.missing"))
		} else if problem.Status == http.StatusUnsupportedMediaType {
			detail.Message = i18n.English().Print(models.Msg("api.error.media_type"))
		}
		detail.Location, detail.Message, detail.Value = shorten(detail.Location), shorten(detail.Message), nil
		sentences[i] = detail.Location + ": " + strings.TrimSuffix(detail.Message, ".") + "."
	}
	problem.Detail = strings.Join(sentences, " ")
	return problem, nil
}

// shorten bounds what an answer repeats of a request.
func shorten(text string) string { return markup.Excerpt(text, models.MaxTitle) }
