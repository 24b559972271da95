package communitypages

import (
	"errors"
	"net/http"

	"auditorium/governance/members"
	"auditorium/models"
	"auditorium/policies/charter"
	"auditorium/web/page"
)

func (h handlers) setUpForm(r *page.Request) error {
	if err := h.members.CheckSetUpLink(r.Context(), r.Param("secret")); err != nil {
		return homeIfJoined(r, err)
	}
	return r.Render(setUpPage(members.SetUpPath(r.Param("secret"))))
}

func (h handlers) setUp(r *page.Request) error {
	welcome, err := h.members.SetUp(r.Context(), r.Param("secret"), members.Founding{
		Name: r.Form("name"), Community: r.Form("community_handle"), Purpose: r.Form("purpose"),
		Preset: charter.Preset(r.Form("preset")), Newcomer: newcomer(r),
	}, models.LoginBrowser)
	if err != nil {
		return err
	}
	return greet(r, welcome)
}

func (h handlers) joinForm(r *page.Request) error {
	invited, err := h.members.CheckInvitation(r.Context(), r.Param("secret"))
	if err != nil {
		return homeIfJoined(r, err)
	}
	return r.Render(joinPage(members.JoinPath(r.Param("secret")), invited))
}

func (h handlers) join(r *page.Request) error {
	welcome, err := h.members.Join(r.Context(), r.Param("secret"), newcomer(r), models.LoginBrowser)
	if err != nil {
		return err
	}
	return greet(r, welcome)
}

func (h handlers) signUpForm(r *page.Request) error {
	community, err := h.members.Community(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(signUpPage(community))
}

func (h handlers) signUp(r *page.Request) error {
	welcome, err := h.members.SignUp(r.Context(), members.Application{Newcomer: newcomer(r), Statement: r.Form("statement")}, models.LoginBrowser)
	if err != nil {
		return err
	}
	return greet(r, welcome)
}

// homeIfJoined spares whoever goes Back to the link that they have just used from being told that it does not work.
func homeIfJoined(r *page.Request, err error) error {
	if _, refused := errors.AsType[*models.Error](err); refused && r.Actor.SignedIn() && r.HTTP().Method == http.MethodGet {
		return r.Done("/", "once.joined", "handle", r.Actor.Handle)
	}
	return err
}

func newcomer(r *page.Request) members.Newcomer {
	return members.Newcomer{Handle: r.Form("handle"), Password: r.Form("password")}
}

// greet answers with a page and not a redirect, as the recovery codes are kept nowhere.
func greet(r *page.Request, welcome members.Welcome) error {
	if err := r.SignIn(welcome.Secret); err != nil {
		return err
	}
	return r.Render(welcomePage(welcome))
}
