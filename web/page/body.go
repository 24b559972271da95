package page

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"auditorium/internal/memory"
	"auditorium/models"
)

func (r *Request) readForm() error {
	request := r.HTTP()
	if request.ContentLength > maxForm {
		return tooLarge(maxForm)
	}
	r.capBody(maxForm)
	body, err := memory.ReadText(r.Context(), request.Body)
	if err != nil {
		return unreadable(err)
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	if mediaType, _, _ := mime.ParseMediaType(request.Header.Get("Content-Type")); mediaType == echo.MIMEMultipartForm {
		err = request.ParseMultipartForm(maxForm)
	} else {
		err = request.ParseForm()
	}
	if err != nil {
		return unreadable(err)
	}
	r.form = request.PostForm
	return nil
}

func (r *Request) capBody(limit int64) {
	r.HTTP().Body = http.MaxBytesReader(r.echo.Response().Writer, r.HTTP().Body, limit)
}

// unreadable explains a failure to read a request's body.
func unreadable(err error) error {
	if exceeded, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge(exceeded.Limit)
	}
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		return refusal
	}
	return &models.Error{Kind: models.KindInvalid, Message: models.Msg("page.unreadable")}
}

func tooLarge(limit int64) error {
	return models.TooLarge(models.Msg("page.too_large").Int("megabytes", int(max(limit>>20, 1))))
}
