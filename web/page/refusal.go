package page

import (
	"errors"
	"net/http"

	"auditorium/models"
	"auditorium/web/ui"
)

// Retry answers a refusal by running show, whose form then holds what was typed and what was wrong. Routes made by
// Form, PostFrom and Upload do this by themselves; call it where the page to show depends on the request.
func (r *Request) Retry(err error, show Handler) error {
	refusal, ok := errors.AsType[*models.Error](err)
	if !ok || r.echo.Response().Committed {
		return err
	}
	r.skipFiles()
	r.reidentify(refusal)
	r.refusal = refusal
	r.setStatus(refusal)
	if showErr := show(r); showErr != nil {
		if _, refused := errors.AsType[*models.Error](showErr); refused {
			return err
		}
		return showErr
	}
	return nil
}

// fail answers with a page that says what went wrong, and gives back any writing that was submitted.
func (r *Request) fail(err error) error {
	if r.Context().Err() != nil {
		return nil //nolint:nilerr // The browser has gone, which is no fault of ours.
	}
	refusal, refused := errors.AsType[*models.Error](err)
	if !refused {
		// The route's pattern is logged and not its address, which may hold a secret or a member's words.
		r.router.config.Logger.ErrorContext(r.Context(), "page failed", "route", r.echo.Path(), "error", err)
		refusal = &models.Error{Kind: fault, Message: models.Msg("page.fault")}
	}
	if r.echo.Response().Committed {
		// Only a broken connection tells the browser that a download is incomplete.
		panic(http.ErrAbortHandler)
	}
	r.reidentify(refusal)
	signIn := ui.SignInURL(r.pageURL().RequestURI())
	// A form is answered with a page even so, since a redirect would lose what it held.
	if refusal.Kind == models.KindUnauthenticated && !r.Actor.SignedIn() && r.HTTP().Method != http.MethodPost {
		return r.Redirect(signIn)
	}
	r.refusal = nil
	r.setStatus(refusal)
	// The database may be what failed. The page is then drawn without the community's name.
	frame, _ := r.router.config.Frame(r.Context(), r.Actor)
	return r.render(frame, refusalPage(refusal, r.nextSteps(refusal, signIn)))
}

// reidentify is for one who may have lost a right while their form was on its way: the answer shows only what they may see now.
func (r *Request) reidentify(refusal *models.Error) {
	denied := refusal.Kind == models.KindUnauthenticated || refusal.Kind == models.KindForbidden
	if denied && r.Actor.SignedIn() && r.HTTP().Method == http.MethodPost {
		_ = r.identify() // If that fails they are a visitor, which shows the least.
	}
}

// fault is the kind of whatever went wrong that was not a refusal.
const fault models.ErrorKind = "fault"

func (r *Request) setStatus(refusal *models.Error) {
	r.status = refusal.Kind.Status()
	refusal.SetRetryAfter(r.echo.Response().Header())
}

// nextSteps are the links that an error page offers, the likeliest to help first.
func (r *Request) nextSteps(refusal *models.Error, signIn string) []ui.Link {
	var links []ui.Link
	switch refusal.Kind {
	case models.KindUnauthenticated, models.KindForbidden, models.KindNotFound:
		if !r.Actor.SignedIn() {
			links = append(links, ui.Link{Label: "page.sign_in", URL: signIn})
		}
	}
	if back := r.Referrer("/"); back != "/" {
		return append(links, ui.Link{Label: "page.back", URL: back})
	}
	return append(links, ui.Link{Label: "page.home", URL: "/"})
}
