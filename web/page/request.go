package page

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/ui"
)

// maxForm lets a form carry the 4 MB of text that the API takes, which percent-encoding can triple.
const maxForm = 12 << 20

// Request is one request from a browser, and the means to answer it.
type Request struct {
	// Actor is who asks.
	Actor models.Actor

	router  *Router
	echo    echo.Context
	status  int
	form    url.Values
	upload  *upload
	refusal *models.Error
	// token is shared by all the forms of the page that is being drawn.
	token      string
	submission submission
	// loginSecret is empty unless it identified someone. visitorSecret then stands in for it in CSRF tokens.
	loginSecret, visitorSecret string
}

// Context carries the reader's language. That of a GET ends when the browser hangs up; see Stoppable.
func (r *Request) Context() context.Context { return r.HTTP().Context() }

// HTTP is the underlying request.
func (r *Request) HTTP() *http.Request { return r.echo.Request() }

// Echo is the underlying context, for answers that are not pages: JSON for a script, a stream, an image.
func (r *Request) Echo() echo.Context { return r.echo }

// Param is a parameter of the path. One that no database could hold reads as empty.
func (r *Request) Param(name string) string {
	value := r.echo.Param(name)
	// Echo routes on the escaped path, and so leaves parameters escaped, only when that differs from the usual escaping.
	if r.HTTP().URL.RawPath != "" {
		value, _ = url.PathUnescape(value)
	}
	return storable(value)
}

// Query is a parameter of the query string or, failing that, of the page that the submitted form was on. One that no
// database could hold reads as empty.
func (r *Request) Query(name string) string {
	return storable(cmp.Or(r.echo.QueryParam(name), r.pageURL().Query().Get(name)))
}

// QueryAs is every value of a parameter of the page's address, as ids or as values of an enum.
func QueryAs[V ~string](r *Request, name string) []V {
	return lists.Map(r.pageURL().Query()[name], func(value string) V { return V(storable(value)) })
}

// pageURL is the address of the page that the person is on, which for a submitted form is not the request's own.
func (r *Request) pageURL() *url.URL {
	if r.HTTP().Method != http.MethodPost {
		return r.HTTP().URL
	}
	from, _ := url.Parse(localPath(r.Form(ui.PageField))) // localPath returns only what parses.
	return from
}

// ID is the path parameter ":id".
func (r *Request) ID() models.ID { return models.ID(r.Param("id")) }

// Paging is the page of a list that ui.Pager put in the address.
func (r *Request) Paging() models.Paging {
	return models.Paging{After: models.Cursor(r.Query(ui.CursorParam))}
}

// Form is a submitted field.
func (r *Request) Form(name string) string { return r.form.Get(name) }

// FormValues is every value of a submitted field, such as ui.Checkboxes.
func (r *Request) FormValues(name string) []string { return r.form[name] }

// FormAs is every value of a submitted field, as ids or as values of an enum.
func FormAs[V ~string](r *Request, name string) []V {
	values := make([]V, len(r.form[name]))
	for i, value := range r.form[name] {
		values[i] = V(value)
	}
	return values
}

// Checked reports whether a ui.Checkbox was ticked.
func (r *Request) Checked(name string) bool { return r.Form(name) == ui.Checked }

// Int is a submitted whole number, or zero when the field is empty. Anything else is refused beside the field.
func (r *Request) Int(name string) (int, error) {
	text := strings.TrimSpace(r.Form(name))
	if text == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, models.Invalid(name, models.Msg("page.not_a_number"))
	}
	return n, nil
}

// Ints is every value of a submitted field, as whole numbers.
func (r *Request) Ints(name string) (numbers []int, err error) {
	numbers = make([]int, len(r.form[name]))
	for i, text := range r.form[name] {
		if numbers[i], err = strconv.Atoi(text); err != nil {
			return nil, models.Invalid(name, models.Msg("page.not_a_number"))
		}
	}
	return numbers, nil
}

func (r *Request) run(handle Handler) error {
	if err := r.identify(); err != nil {
		return err
	}
	return handle(r)
}

func (r *Request) identify() error {
	secret := r.router.cookies.read(r.HTTP(), loginCookie)
	actor, err := r.router.config.Identify(r.Context(), secret)
	r.loginSecret = ""
	r.become(actor)
	if err != nil {
		return err
	}
	if actor.SignedIn() {
		r.loginSecret = secret
		r.forbidStoring()
	}
	return nil
}

func storable(text string) string {
	if !models.Storable(text) {
		return ""
	}
	return text
}
