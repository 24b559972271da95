package federation

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"auditorium/federation/vocab"
	"auditorium/internal/lists"
	"auditorium/models"
)

func (f *Federation) partsOf(c echo.Context) error {
	after, _ := strconv.Atoi(c.QueryParam("after")) // Anything else asks for the first page.
	return servePart(f, c, func() (vocab.Parts, error) { return f.Outbox.Parts(c.Request().Context(), id(c), after) })
}

func (f *Federation) evidenceOf(c echo.Context) error {
	keys := lists.Map(c.QueryParams()["key"], func(key string) models.ID { return models.ID(key) })
	return servePart(f, c, func() (vocab.EvidenceBatch, error) { return f.Outbox.Evidence(c.Request().Context(), id(c), keys) })
}

func servePart[T vocab.Parts | vocab.EvidenceBatch](f *Federation, c echo.Context, find func() (T, error)) error {
	if err := f.AdmitFetch(c.Request()); err != nil {
		return err
	}
	part, err := find()
	if err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "no-cache")
	return c.JSON(http.StatusOK, part)
}
