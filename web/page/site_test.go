package page_test

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"

	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// site is a server with one form at /note, where any login secret but "expired" names a member.
type site struct {
	*page.Router
	t      *testing.T
	url    string
	client *http.Client
}

type answer struct {
	status int
	header http.Header
	body   string
}

func newSite(t *testing.T) *site {
	e := echo.New()
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	address, err := url.Parse(server.URL)
	require.NoError(t, err)
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	s := &site{t: t, url: server.URL, client: &http.Client{
		Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	s.Router = page.NewRouter(e, page.Config{
		URL: address, Now: time.Now, Logger: slog.New(slog.DiscardHandler),
		Identify: func(_ context.Context, secret string) (models.Actor, error) {
			return models.Actor{ID: models.ID(strings.TrimPrefix(secret, "expired"))}, nil
		},
		Frame: func(context.Context, models.Actor) (models.Frame, error) { return models.Frame{SetUp: true}, nil },
	})
	s.Get("/note", showNote)
	s.Get("/as/:id", func(r *page.Request) error { return r.SignIn(r.Param("id")) })
	return s
}

func showNote(r *page.Request) error {
	text := ui.TextArea(ui.Field{Name: "text", Text: "Text about " + r.Query("topic")})
	return r.Render(nest(ui.Layout(ui.Page{Text: "Note"}), nest(ui.Form("/note"), text)))
}

func nest(parent, child templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		return parent.Render(templ.WithChildren(ctx, child), w)
	})
}

func (s *site) send(method, path string, body io.Reader, header ...string) answer {
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, body)
	require.NoError(s.t, err)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := s.client.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return answer{status: response.StatusCode, header: response.Header, body: string(content)}
}

func (s *site) get(path string) answer { return s.send(http.MethodGet, path, nil) }

func (s *site) post(form url.Values, header ...string) answer {
	return s.send(http.MethodPost, "/note", strings.NewReader(form.Encode()), append(header, "Content-Type", echo.MIMEApplicationForm)...)
}

// fill opens a page, and returns its form as a browser would send it.
func (s *site) fill(path, text string) url.Values {
	form := url.Values{"text": {text}}
	for _, input := range regexp.MustCompile(`type="hidden" name="(.*?)" value="(.*?)"`).FindAllStringSubmatch(s.get(path).body, -1) {
		form.Add(input[1], input[2])
	}
	return form
}
