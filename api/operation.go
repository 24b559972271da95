package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"auditorium/audit/catalog"
	"auditorium/models"
)

// operation is a route with its summary and the status of success.
type operation struct {
	method, path, summary string
	status                int
}

func get(path, summary string) operation {
	return operation{http.MethodGet, path, summary, http.StatusOK}
}
func create(path, summary string) operation {
	return operation{http.MethodPost, path, summary, http.StatusCreated}
}
func post(path, summary string) operation {
	return operation{http.MethodPost, path, summary, http.StatusOK}
}
func put(path, summary string) operation {
	return operation{http.MethodPut, path, summary, http.StatusOK}
}
func patch(path, summary string) operation {
	return operation{http.MethodPatch, path, summary, http.StatusOK}
}
func remove(path, summary string) operation {
	return operation{http.MethodDelete, path, summary, http.StatusOK}
}

// ByID is the input of an operation on one thing. Like all embedded inputs it is exported, or huma would not see it.
type ByID struct {
	ID models.ID `path:"id"`
}

type withBody[B any] struct{ Body B }

type withIDAndBody[B any] struct {
	ByID
	Body B
}

type pageOf struct {
	ByID
	models.Paging
}

// whole is a list that is never long enough to need pages.
func whole[T any](items []T, err error) (models.Page[T], error) {
	return models.Page[T]{Items: items}, err
}

// handle adds an operation that answers with JSON. I holds its path, query and Body, in huma's tags.
func handle[I, O any](s *Server, op operation, call func(ctx context.Context, actor models.Actor, in *I) (O, error)) {
	answer := func(ctx context.Context, actor models.Actor, in *I) (*withBody[O], error) {
		body, err := call(ctx, actor, in)
		fillLists(reflect.ValueOf(&body))
		return &withBody[O]{Body: body}, err
	}
	if !reflect.TypeFor[O]().Implements(reflect.TypeFor[models.Stamped]()) {
		register(s, op, answer)
		return
	}
	register(s, op, func(ctx context.Context, actor models.Actor, in *I) (*stamped[O], error) {
		out, err := answer(ctx, actor, in)
		if err != nil {
			return nil, err
		}
		view, _ := any(out.Body).(models.Stamped)
		return &stamped[O]{ETag: `"` + string(view.Stamp()) + `"`, Body: out.Body}, nil
	})
}

// register adds an operation whose output is in huma's form, for an answer with headers or one that is not JSON.
func register[I, O any](s *Server, op operation, call func(ctx context.Context, actor models.Actor, in *I) (*O, error)) {
	noun, _, _ := strings.Cut(op.path[1:], "/")
	described := huma.Operation{
		OperationID: catalog.Slug(op.method + op.path), Method: op.method, Path: op.path, Summary: op.summary,
		Tags: []string{noun}, DefaultStatus: op.status, MaxBodyBytes: maxBody + 1, BodyReadTimeout: -1,
	}
	if op.method == http.MethodPost {
		described.Parameters = []*huma.Param{keyParameter()}
	}
	fields := inQuery
	if _, takesJSON := reflect.TypeFor[I]().FieldByName("Body"); takesJSON {
		fields, described.Middlewares = inBody, huma.Middlewares{s.screenJSON}
	}
	if op.method == http.MethodPatch {
		described.Parameters, described.Middlewares = []*huma.Param{matchParameter()}, append(described.Middlewares, readMatch)
	}
	huma.Register(s.huma, described, func(ctx context.Context, in *I) (*O, error) {
		out, err := call(ctx, actorOf(ctx), in)
		if err != nil {
			return nil, huma.ErrorWithHeaders(s.problem(ctx, fields, err))
		}
		return out, nil
	})
}

// act adds an operation that answers 204.
func act[I any](s *Server, op operation, call func(ctx context.Context, actor models.Actor, in *I) error) {
	op.status = http.StatusNoContent
	register(s, op, func(ctx context.Context, actor models.Actor, in *I) (*struct{}, error) {
		return &struct{}{}, call(ctx, actor, in)
	})
}

// These adapt the usual shapes of a service's methods.

func byID[O any](call func(context.Context, models.Actor, models.ID) (O, error)) func(context.Context, models.Actor, *ByID) (O, error) {
	return func(ctx context.Context, actor models.Actor, in *ByID) (O, error) { return call(ctx, actor, in.ID) }
}

func onID(call func(context.Context, models.Actor, models.ID) error) func(context.Context, models.Actor, *ByID) error {
	return func(ctx context.Context, actor models.Actor, in *ByID) error { return call(ctx, actor, in.ID) }
}

func body[B, O any](call func(context.Context, models.Actor, B) (O, error)) func(context.Context, models.Actor, *withBody[B]) (O, error) {
	return func(ctx context.Context, actor models.Actor, in *withBody[B]) (O, error) {
		return call(ctx, actor, in.Body)
	}
}

func idAndBody[B, O any](
	call func(context.Context, models.Actor, models.ID, B) (O, error),
) func(context.Context, models.Actor, *withIDAndBody[B]) (O, error) {
	return func(ctx context.Context, actor models.Actor, in *withIDAndBody[B]) (O, error) {
		return call(ctx, actor, in.ID, in.Body)
	}
}

func paged[O any](call func(context.Context, models.Actor, models.Paging) (O, error)) func(context.Context, models.Actor, *models.Paging) (O, error) {
	return func(ctx context.Context, actor models.Actor, in *models.Paging) (O, error) {
		return call(ctx, actor, *in)
	}
}

func plain[O any](call func(context.Context, models.Actor) (O, error)) func(context.Context, models.Actor, *struct{}) (O, error) {
	return func(ctx context.Context, actor models.Actor, _ *struct{}) (O, error) { return call(ctx, actor) }
}
