package accountpages

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"auditorium/internal/mail"
	"auditorium/models"
	"auditorium/web/page"
)

// MountUnsubscribe adds the link at the foot of each notification. Mail programs post to it by themselves (RFC 8058),
// with no cookie and no form, so the key in its address stands in for a CSRF token.
func MountUnsubscribe(router *page.Router, e *echo.Echo, mailer *mail.Service) {
	const route = mail.UnsubscribePath + ":secret"
	router.Get(route, func(r *page.Request) error {
		return r.Render(unsubscribePage(mail.UnsubscribePath + r.Param("secret") + "/now"))
	})
	router.Post(route+"/now", func(r *page.Request) error {
		if err := mailer.Unsubscribe(r.Context(), r.Param("secret")); err != nil {
			return err
		}
		return r.Done("/", "mail.unsubscribe.done")
	})
	e.POST(route, func(c echo.Context) error {
		if err := mailer.Unsubscribe(c.Request().Context(), c.Param("secret")); err != nil {
			return models.IfNotFound(err, echo.ErrNotFound)
		}
		return c.NoContent(http.StatusNoContent)
	})
}

func (h dataHandlers) changeMail(r *page.Request) error {
	settings, err := h.mail.Change(r.Context(), r.Actor, mail.Change{
		Address: r.Form("address"), Frequency: models.MailFrequency(r.Form("frequency")), CurrentPassword: r.Form("current_password"),
	})
	if err != nil {
		return err
	}
	if settings.Address != "" && !settings.Confirmed {
		return r.Done(dataPath, "mail.saved.unconfirmed")
	}
	return r.Done(dataPath, "mail.saved")
}

// showConfirm asks for a press, because mail scanners open links.
func (h dataHandlers) showConfirm(r *page.Request) error {
	return r.Render(confirmPage(mail.ConfirmPath + r.Param("secret")))
}

func (h dataHandlers) confirm(r *page.Request) error {
	if err := h.mail.Confirm(r.Context(), r.Param("secret")); err != nil {
		return err
	}
	return r.Done("/", "mail.confirm.done")
}

func (h dataHandlers) showForgotten(r *page.Request) error {
	return r.Render(forgottenPage(h.mail.Sender != nil))
}

func (h dataHandlers) askForReset(r *page.Request) error {
	if err := h.mail.AskForReset(r.Context(), r.Form("handle")); err != nil {
		return err
	}
	return r.Done("/sign-in", "mail.reset.asked")
}

func (h dataHandlers) showReset(r *page.Request) error {
	return r.Render(resetPage(mail.ResetPath + r.Param("secret")))
}

func (h dataHandlers) reset(r *page.Request) error {
	secret, err := h.mail.Reset(r.Context(), models.LoginBrowser, r.Param("secret"), r.Form("password"))
	if err != nil {
		return err
	}
	if err := r.SignIn(secret); err != nil {
		return err
	}
	return r.Done("/me", "mail.reset.done")
}
