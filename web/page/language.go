package page

import (
	"cmp"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// ChosenLanguage is the account's setting or, failing that, the one that this browser keeps. It is empty if there is neither.
func (r *Request) ChosenLanguage() string {
	return cmp.Or(r.Actor.Language, r.router.cookies.read(r.HTTP(), languageCookie))
}

// KeepLanguage makes the browser keep a choice of language, or forget it when the tag is empty.
func (r *Request) KeepLanguage(tag string) { r.setCookie(languageCookie, tag) }

// become puts the actor and their language in the request's context.
func (r *Request) become(actor models.Actor) {
	r.Actor = actor
	printer := i18n.CatalogueIn(r.Context()).Match(r.ChosenLanguage(), r.HTTP().Header.Get("Accept-Language"))
	r.echo.SetRequest(r.HTTP().WithContext(i18n.WithPrinter(models.WithActor(r.Context(), actor), printer)))
}
