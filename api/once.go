package api

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"auditorium/internal/accounts"
	"auditorium/internal/once"
	"auditorium/models"
)

const (
	keyHeader    = "Idempotency-Key"
	maxKeyLength = 255
)

func keyParameter() *huma.Param {
	return &huma.Param{
		Name: keyHeader, In: "header", Schema: &huma.Schema{Type: huma.TypeString, MaxLength: new(maxKeyLength)},
		Description: "For a day, the same request with the same key gets the first answer again, and nothing is done twice.",
	}
}

// submitOnce carries out a POST that has a key, unless it has succeeded already.
func (s *Server) submitOnce(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if request.Method != http.MethodPost || request.Header.Get(keyHeader) == "" {
			return next(c)
		}
		key, err := s.keyOf(request)
		if err != nil {
			return err
		}
		first, attempt, err := s.submissions.Begin(request.Context(), key)
		if err != nil {
			return err
		}
		// The body may be gigabytes long, so it is compared by a digest that is made as it passes.
		sent := once.NewDigester()
		_, _ = io.WriteString(sent, once.Join(request.URL.RequestURI()))
		body := io.TeeReader(request.Body, sent)
		if first != nil {
			if _, err := io.Copy(io.Discard, io.LimitReader(body, first.Request.Bytes)); err != nil || sent.Digest() != first.Request {
				return &models.Error{Kind: models.KindInvalid, Message: models.Msg("once.key_reused")}
			}
			return first.Send(c.Response())
		}
		defer attempt.End()
		attempt.Watch(c)
		c.Request().Body = io.NopCloser(body)
		if err := next(c); err != nil || c.Response().Status >= http.StatusBadRequest {
			return err
		}
		_, _ = io.Copy(io.Discard, io.LimitReader(body, maxBody)) // What the operation had no use for.
		attempt.Keep(s.recipient(c.Request(), attempt.Body()), sent.Digest())
		return nil
	}
}

// keyOf does not trust a client's key to be hard to guess. A member's answer is locked with their token. A visitor's is
// locked with the whole request, which holds a password or a link's secret.
func (s *Server) keyOf(request *http.Request) (once.Key, error) {
	name, actor := request.Header.Get(keyHeader), actorOf(request.Context())
	if len(name) > maxKeyLength {
		return once.Key{}, &models.Error{Kind: models.KindInvalid, Message: models.Msg("once.key_too_long").Int("limit", maxKeyLength)}
	}
	if actor.SignedIn() {
		return once.Key{Name: once.Join(string(actor.ID), name), Secret: accounts.Bearer(request)}, nil
	}
	body, err := readJSON(request)
	if err != nil {
		return once.Key{}, err
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	secret, err := s.submissions.Stretch(request.Context(), once.Join(request.URL.RequestURI(), string(body)), []byte(once.Join(string(s.site), name)))
	return once.Key{Name: secret, Secret: secret}, err
}

// recipient is whom an answer belongs to: the caller, or the member whom it has just signed in.
func (s *Server) recipient(request *http.Request, answer []byte) models.Actor {
	actor := actorOf(request.Context())
	var welcome struct{ Token string }
	if !actor.SignedIn() && json.Unmarshal(answer, &welcome) == nil {
		actor, _ = s.identify(request.Context(), welcome.Token) // A failure gives a visitor.
	}
	return actor
}
