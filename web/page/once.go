package page

import (
	"context"
	"net/http"

	"auditorium/internal/once"
	"auditorium/models"
	"auditorium/web/ui"
)

// submission is how a handler wants its form treated.
type submission struct {
	// connection ends when the browser hangs up.
	connection context.Context
	repeatable bool
}

// Repeatable lets the form be sent again as it is, and carried out again: its answer is of use only once, or tells of a failure.
func (r *Request) Repeatable() { r.submission.repeatable = true }

// Stoppable makes Context end when the browser hangs up, which that of a form does not. Call stopped when the work has ended:
// if the browser has gone, the form is Repeatable.
func (r *Request) Stoppable() (stopped func()) {
	ctx, cancel := context.WithCancel(r.Context())
	release := context.AfterFunc(r.submission.connection, cancel)
	r.echo.SetRequest(r.HTTP().WithContext(ctx))
	return func() {
		if !release() {
			r.Repeatable()
		}
	}
}

// keyOf says what makes two submissions one: the same browser, drawing of the page, address and answers. Of files, only the
// start of the first is known in time.
func (r *Request) keyOf(secret string) once.Key {
	page := once.Join(secret, r.sentToken())
	return once.Key{Name: once.Join(page, r.HTTP().URL.RequestURI(), r.form.Encode(), r.upload.opening()), Secret: secret, Series: page}
}

// submitOnce runs submit, unless this is a repeat of a form that was not refused.
func (r *Request) submitOnce(submit, show Handler) error {
	r.submission.connection = r.Context()
	if seen := r.Form(ui.SeenField); seen != "" {
		r.echo.SetRequest(r.HTTP().WithContext(models.WithSeen(r.Context(), models.Stamp(seen))))
	}
	store := r.router.config.Submissions
	if store == nil {
		return r.orRetry(submit(r), show)
	}
	first, attempt, err := store.Begin(r.Context(), r.keyOf(r.tokenKey()))
	if err != nil {
		return r.orRetry(err, show)
	}
	if first != nil {
		return r.orRetry(r.repeat(first), show)
	}
	defer attempt.End()
	attempt.Watch(r.echo)
	if err := r.orRetry(submit(r), show); err != nil || r.submission.repeatable {
		return err
	}
	r.skipFiles()
	// An upload that is refused for one bad file has still used the others.
	partly := r.upload != nil && r.upload.ended && attempt.Acted() && (r.status == http.StatusUnprocessableEntity || r.status == http.StatusRequestEntityTooLarge)
	if r.echo.Response().Status < http.StatusBadRequest || partly {
		attempt.Keep(r.Actor, r.upload.digest())
	}
	return nil
}

func (r *Request) orRetry(err error, show Handler) error {
	if err == nil || show == nil {
		return err
	}
	return r.Retry(err, show)
}

func (r *Request) repeat(first *once.Answer) error {
	if r.skipFiles(); r.upload.digest() != first.Request {
		return models.Conflict(models.Msg("once.other_files"))
	}
	return first.Send(r.echo.Response())
}

// repeatAcrossSignIn answers the repeat of a form that signed the browser in or out, and so outdated its own token.
// Any other form is refused as stale.
func (r *Request) repeatAcrossSignIn(stale error) error {
	for _, kind := range []cookie{visitorCookie, loginCookie} {
		secret := r.router.cookies.read(r.HTTP(), kind)
		if r.router.config.Submissions == nil || !r.tokenSignedBy(secret) {
			continue
		}
		first, err := r.router.config.Submissions.Recall(r.Context(), r.keyOf(secret))
		if err != nil {
			return err
		}
		if first != nil && first.Login == r.Actor.Login {
			return r.repeat(first)
		}
	}
	return stale
}
