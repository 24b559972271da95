// Package members founds the community and admits people to it.
package members

import (
	"context"
	"time"

	"auditorium/governance/proposals"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Service admits members and lists them.
type Service struct {
	DB        *database.DB
	Site      models.Site
	Policy    *policies.Policy
	Accounts  *accounts.Service
	Proposals *proposals.Service
}

// Member is what members know of one another. It has no counts, which could give away an anonymous author.
type Member struct {
	ID             models.ID   `json:"id"`
	Handle         string      `json:"handle"`
	Role           models.Role `json:"role"`
	Established    bool        `json:"established"`
	EstablishedAt  time.Time   `json:"established_at"`
	Suspended      bool        `json:"suspended"`
	ModeratorUntil *time.Time  `json:"moderator_until,omitempty"`
	JoinedAt       time.Time   `json:"joined_at"`
}

// Profile is what a member knows of their own account.
type Profile struct {
	Member
	Applying      bool `json:"applying,omitempty" doc:"The community has yet to decide on their application."`
	HasPassword   bool `json:"has_password"`
	OnlyModerator bool `json:"only_moderator,omitempty" doc:"The community would have no moderator without them."`
	RecoveryCodes int  `json:"recovery_codes" doc:"How many are left."`
}

// Me is the actor's own account.
func (s *Service) Me(ctx context.Context, actor models.Actor) (Profile, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Profile{}, err
	}
	tx := s.DB.Read(ctx)
	member, err := database.One[models.Member](tx.Where("id = ?", actor.ID))
	if err != nil {
		return Profile{}, err
	}
	moderators, err := database.Count(policies.Moderators(tx))
	if err != nil {
		return Profile{}, err
	}
	codes, err := database.Count(tx.Model(&models.RecoveryCode{}).Where("member_id = ?", actor.ID))
	return Profile{
		Member: view(member, tx.Now), Applying: member.State == models.MemberApplied, HasPassword: member.PasswordHash != "", RecoveryCodes: codes,
		OnlyModerator: actor.IsModerator() && moderators == 1,
	}, err
}

// Get is one of the community's members or guests.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Member, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Member{}, err
	}
	tx := s.DB.Read(ctx)
	member, err := database.One[models.Member](tx.Where("id = ? AND state = ?", id, models.MemberActive))
	return view(member, tx.Now), err
}

// List is the community's members and guests, in the order in which they joined.
func (s *Service) List(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Member], error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Page[Member]{}, err
	}
	tx := s.DB.Read(ctx)
	order := database.Order[models.Member]{
		Table: "members", Column: "joined_at", OldestFirst: true,
		Key: func(m models.Member) (time.Time, models.ID) { return m.JoinedAt, m.ID },
	}
	return database.List(tx.Where("state = ?", models.MemberActive), order, paging,
		database.Each(func(m models.Member) Member { return view(m, tx.Now) }))
}

// Frame is what surrounds every page that the actor sees.
func (s *Service) Frame(ctx context.Context, actor models.Actor) (models.Frame, error) {
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return models.Frame{}, err
	}
	frame := models.Frame{SetUp: rules.Version > 0, Community: rules.About.Name, Desk: rules.Version > 0 && rules.IsDesk()}
	if actor.SignedIn() {
		frame.Unread, err = notify.Unread(tx, actor.ID)
	}
	return frame, err
}

func view(member models.Member, now time.Time) Member {
	actor := member.Actor(now)
	v := Member{
		ID: member.ID, Handle: member.Handle, Role: actor.Role, Suspended: member.Suspended,
		Established: actor.Established, EstablishedAt: member.EstablishedAt, JoinedAt: member.JoinedAt,
	}
	if actor.IsModerator() {
		v.ModeratorUntil = member.ModeratorUntil
	}
	return v
}
