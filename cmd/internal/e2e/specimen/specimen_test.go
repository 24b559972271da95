package specimen_test

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/specimen"
	"auditorium/models"
	"auditorium/web/page"
)

func serve(t *testing.T) string {
	e := echo.New()
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	address, err := url.Parse(server.URL)
	require.NoError(t, err)
	router := page.NewRouter(e, page.Config{
		URL: address, Now: time.Now, Logger: slog.New(slog.NewTextHandler(t.Output(), nil)),
		Identify: func(context.Context, string) (models.Actor, error) {
			return models.Actor{ID: "ada", Role: models.RoleMember}, nil
		},
		Frame: func(context.Context, models.Actor) (models.Frame, error) {
			return models.Frame{SetUp: true, Community: "The Invented Assembly", Unread: 3}, nil
		},
	})
	writing := func(r *page.Request) error { return r.Render(specimen.Writing()) }
	router.Get("/", func(r *page.Request) error { return r.Render(specimen.Reading(time.Now())) })
	router.Get("/figures", func(r *page.Request) error { return r.Render(specimen.Figures()) })
	router.Form("/form", writing, func(r *page.Request) error {
		var problems models.Problems
		title := problems.Required("title", r.Form("title"), models.MaxTitle)
		if err := problems.Err(); err != nil {
			return err
		}
		return r.Done("/", "ui.ago", "duration", title)
	})
	router.Upload("/upload", 1<<20, refuseWithContent, writing)
	return server.URL
}

func refuseWithContent(r *page.Request) error {
	for file, err := range r.Files() {
		if err != nil {
			return err
		}
		content, err := io.ReadAll(file)
		if err != nil {
			return err
		}
		return models.Invalid(file.Field, models.Msg("error.one_of", "choices", string(content)))
	}
	return nil
}

func TestEveryComponentIsAccessibleAndFits(t *testing.T) {
	ada := browser.Start(t).Person(serve(t))
	ada.Go("/").Sees("ChatGPT: assumes my diet <b>&", "6 turns left out", "3 hours ago").Check("specimen-reading")
	ada.Go("/figures").Check("specimen-figures")
	ada.Go("/form").Click("Show more").Click("Images").Click("Retired").Check("specimen-writing")
	assert.Equal(t, http.StatusNotFound, ada.Go("/nowhere").Check("specimen-missing").Status())
}

func TestChecksNoticeABrokenPage(t *testing.T) {
	ada := browser.Start(t).Person(serve(t), browser.Phone).Go("/nowhere")
	browser.Evaluate[bool](ada, `document.querySelector("main").insertAdjacentHTML("beforeend", '<input><canvas width="900">'), true`)
	assert.NotEmpty(t, ada.Overflow())
	assert.NotEmpty(t, ada.Violations())
}

func TestARefusedFormKeepsWhatWasTypedWithoutScripts(t *testing.T) {
	const text = "\nمرحبا </textarea> 你好"
	ada := browser.Start(t).Person(serve(t), browser.Phone, browser.NoScript).Go("/form")
	ada.Fill("What happened?", text).Fill("Password", "a secret").Fill("When?", "2026-02-03").Select("Speaker", "AI")
	ada.Choose("Public").Choose("Minority").Choose("Anonymous").Click("Show more")

	ada.Sees("Title — This cannot be left empty.")
	assert.Equal(t, http.StatusUnprocessableEntity, ada.Status())
	for label, want := range map[string]string{"What happened?": text, "Password": "", "When?": "2026-02-03", "Speaker": "assistant"} {
		assert.Equal(t, want, ada.Value(label), label)
	}
	for label, want := range map[string]bool{"Public": true, "Members": false, "Open": true, "Minority": true, "Anonymous": false} {
		assert.Equal(t, want, ada.Chosen(label), label)
	}
	assert.Empty(t, ada.Violations())

	ada.Click("This cannot be left empty").TabTo("Title").Press("Long" + kb.Enter).Sees("Long ago")
	ada.Reload().DoesNotSee("Long ago")
}

func TestARefusedUploadOpensItsFoldAndKeepsLaterFields(t *testing.T) {
	path := filepath.Join(t.TempDir(), "note.txt")
	require.NoError(t, os.WriteFile(path, []byte("its content"), 0o600))
	ada := browser.Start(t).Person(serve(t)).Go("/form")
	ada.Click("Images").Upload("A file", path).Fill("About the file", "after the file").Click("Prompt").Sees("its content")
	assert.Equal(t, "after the file", ada.Value("About the file"))
	assert.Empty(t, ada.Value("What happened?"), "another form's field of the same name")
}
