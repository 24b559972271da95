package homepages

import (
	"bytes"
	"net/http"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"auditorium/docs"
	"auditorium/models"
	"auditorium/web/page"
)

func guide(r *page.Request) error {
	_, untitled, _ := bytes.Cut(docs.Members, []byte("\n"))
	var html strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.Table)).Convert(untitled, &html); err != nil {
		return err
	}
	return r.Render(guidePage(html.String()))
}

func guidePicture(r *page.Request) error {
	picture, err := docs.Pictures.ReadFile("pictures/" + r.Param("name"))
	if err != nil {
		return models.NotFound()
	}
	return r.Echo().Blob(http.StatusOK, "image/png", picture)
}
