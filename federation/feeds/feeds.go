// Package feeds serves findings as Atom and as JSON Feed.
//
// Entries go by their latest change, so that a reader which polls sees a withdrawn consent as an updated entry.
package feeds

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/models"
)

// length is how many findings a feed holds. The API pages through all of them.
const length = 50

// Feeds is what the feeds are made from.
type Feeds struct {
	Site     models.Site
	Findings *findings.Service
	Now      func() time.Time
}

// feed is what both formats say.
type feed struct {
	title, self, page string
	findings.News
}

// Routes adds the feeds.
func (f Feeds) Routes(e *echo.Echo) {
	methods := []string{http.MethodGet, http.MethodHead}
	e.Match(methods, models.AtomPath, f.serve(models.AtomPath, "application/atom+xml", feed.atom))
	e.Match(methods, models.JSONFeedPath, f.serve(models.JSONFeedPath, "application/feed+json", feed.json))
}

func (f Feeds) serve(path, mediaType string, encode func(feed) ([]byte, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Cache-Control", "no-cache")
		filter := findings.ReadFilter(c.QueryParam)
		news, err := f.Findings.News(c.Request().Context(), filter, length)
		if err != nil {
			return err
		}
		if news.ChangedAt.IsZero() {
			news.ChangedAt = time.Unix(0, 0)
		}
		body, err := encode(feed{
			title: say(models.Msg("feed.title", "community", news.Community)),
			self:  f.Site.URL(filter.On(path)), page: f.Site.URL(filter.On(models.FindingsPath)), News: news,
		})
		if err != nil {
			return err
		}
		header.Set("Content-Type", mediaType+"; charset=utf-8")
		header.Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(body)))
		http.ServeContent(c.Response(), c.Request(), "", lastModified(news.ChangedAt, f.Now()), bytes.NewReader(body))
		return nil
	}
}

// lastModified rounds up, once that is no longer in the future. Dates in HTTP are whole seconds, and a reader who came
// between two changes in one second would otherwise never be sent the later.
func lastModified(changed, now time.Time) time.Time {
	second := changed.Truncate(time.Second)
	if next := second.Add(time.Second); second.Before(changed) && !next.After(now) {
		return next
	}
	return second
}

func say(m models.Message) string { return i18n.English().Print(m) }
