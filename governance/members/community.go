package members

import (
	"context"
	"net/url"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Introduction is how the community presents itself to anyone. It holds no names and no numbers.
type Introduction struct {
	charter.About
	Address   string            `json:"address,omitempty" doc:"Where to follow it in the fediverse, unless federation is off."`
	Admission charter.Admission `json:"admission"`
}

// Community is the Introduction, and what only members are told.
type Community struct {
	Introduction
	Members         int      `json:"members,omitempty" doc:"For members only."`
	Moderators      []string `json:"moderators,omitempty" doc:"Their handles; for members only."`
	MayEditContacts bool     `json:"may_edit_contacts,omitempty" doc:"The caller may change the contact and the support links with no vote."`
}

// Introduction presents the community under the charter that the actor's request began with.
func (s *Service) Introduction(ctx context.Context, actor models.Actor) (Introduction, error) {
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return Introduction{}, err
	}
	instance, err := database.Instance(tx)
	if err != nil {
		return Introduction{}, err
	}
	site, err := url.Parse(string(s.Site))
	if err != nil {
		return Introduction{}, err
	}
	introduction := Introduction{About: rules.About, Admission: rules.Membership.Admission}
	if instance.Handle != "" && rules.Federation.Mode != charter.FederationOff {
		introduction.Address = "@" + instance.Handle + "@" + site.Host
	}
	return introduction, nil
}

// Community describes the community to the actor.
func (s *Service) Community(ctx context.Context, actor models.Actor) (Community, error) {
	introduction, err := s.Introduction(ctx, actor)
	community := Community{Introduction: introduction}
	if err != nil || !actor.IsMember() {
		return community, err
	}
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return Community{}, err
	}
	community.MayEditContacts = actor.IsModerator() && !actor.Suspended && rules.Moderation.EditContacts
	if community.Members, err = database.Count(policies.Members(tx)); err != nil {
		return Community{}, err
	}
	community.Moderators, err = database.Column[string](policies.Moderators(tx).Order("handle_key"), "handle")
	return community, err
}
