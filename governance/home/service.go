// Package home gathers what one person's home page shows. It writes no table.
package home

import (
	"context"

	"auditorium/governance/findings"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/health"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// shown bounds each list, so that home costs the same in a community of any size.
const shown = 5

// Service reads the home page's parts.
type Service struct {
	DB            *database.DB
	Site          models.Site
	Policy        *policies.Policy
	Proposals     *proposals.Service
	Findings      *findings.Service
	Notifications *notify.Service
	Health        *health.Service
}

// Home is what waits for one person, and what is new to them. Visitors and guests get only what is public.
type Home struct {
	Desk     bool    `json:"desk,omitempty" doc:"The instance is an AI team's desk."`
	Applying bool    `json:"applying,omitempty" doc:"The community has yet to decide on the caller's application."`
	Welcome  bool    `json:"welcome,omitempty" doc:"The caller has not yet put the welcome away."`
	Needs    Needs   `json:"needs"`
	News     News    `json:"news"`
	Duties   *Duties `json:"moderation,omitempty" doc:"For moderators."`
}

// Home is the actor's.
func (s *Service) Home(ctx context.Context, actor models.Actor) (Home, error) {
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return Home{}, err
	}
	home := Home{Desk: rules.IsDesk()}
	if home.News, err = s.news(tx, actor); err != nil || !actor.SignedIn() {
		return home, err
	}
	account, err := database.One[models.Member](tx.Where("id = ?", actor.ID))
	if err != nil {
		return Home{}, err
	}
	home.Applying = account.State == models.MemberApplied
	home.Welcome = actor.IsMember() && !account.WelcomeDismissed && !home.Desk
	if home.Needs, err = s.needs(tx, actor); err != nil || !actor.IsModerator() {
		return home, err
	}
	home.Duties, err = s.duties(tx, actor, account, rules.Charter)
	return home, err
}
