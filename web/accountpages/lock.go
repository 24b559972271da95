package accountpages

import (
	"auditorium/internal/accounts"
	"auditorium/models"
	"auditorium/web/page"
)

type lockHandlers struct{ locks *accounts.Locks }

// MountLock adds the page of a member's lock.
func MountLock(router *page.Router, locks *accounts.Locks) {
	h := lockHandlers{locks}
	router.Form(models.LockPath, h.show, h.turnOn)
	router.PostFrom(models.LockPath+"/off", h.turnOff, h.show)
	router.PostFrom(models.LockPath+"/open", h.open, h.show)
	router.PostFrom(models.LockPath+"/afresh", h.startAfresh, h.show)
}

func (h lockHandlers) show(r *page.Request) error {
	lock, err := h.locks.Get(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(lockPage(lock))
}

func (h lockHandlers) turnOn(r *page.Request) error {
	return answerLock(r)(h.locks.TurnOn(r.Context(), r.Actor, accounts.LockRequest{CurrentPassword: r.Form("current_password")}))
}

func (h lockHandlers) startAfresh(r *page.Request) error {
	return answerLock(r)(h.locks.TurnOn(r.Context(), r.Actor, accounts.LockRequest{CurrentPassword: r.Form("current_password"), Afresh: true}))
}

func (h lockHandlers) turnOff(r *page.Request) error {
	return answerLock(r)(h.locks.TurnOff(r.Context(), r.Actor, r.Form("current_password")))
}

func (h lockHandlers) open(r *page.Request) error {
	return answerLock(r)(h.locks.Open(r.Context(), r.Actor, accounts.Opening{Secret: r.Form("secret"), CurrentPassword: r.Form("current_password")}))
}

// answerLock shows new recovery codes, if there are any, and otherwise the lock as it now is.
func answerLock(r *page.Request) func(accounts.Lock, error) error {
	return func(lock accounts.Lock, err error) error {
		if err != nil {
			return err
		} else if lock.RecoveryCodes == nil {
			return r.Redirect(models.LockPath)
		}
		r.Actor.Lock = models.LockOn // The codes must not share the page with a link away from them.
		return r.Render(lockCodesPage(lock.RecoveryCodes))
	}
}
