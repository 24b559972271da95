package members

import (
	"context"
	"net/url"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Community is how the community presents itself. Outsiders learn no names and no numbers.
type Community struct {
	charter.About
	Address    string            `json:"address,omitempty" doc:"Where to follow it in the fediverse, unless federation is off."`
	Admission  charter.Admission `json:"admission"`
	Members    int               `json:"members,omitempty" doc:"For members only."`
	Moderators []string          `json:"moderators,omitempty" doc:"Their handles; for members only."`
}

// Community describes the community to the actor.
func (s *Service) Community(ctx context.Context, actor models.Actor) (Community, error) {
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return Community{}, err
	}
	instance, err := database.Instance(tx)
	if err != nil {
		return Community{}, err
	}
	site, err := url.Parse(string(s.Site))
	if err != nil {
		return Community{}, err
	}
	community := Community{About: rules.About, Admission: rules.Membership.Admission}
	if instance.Handle != "" && rules.Federation.Mode != charter.FederationOff {
		community.Address = "@" + instance.Handle + "@" + site.Host
	}
	if !actor.IsMember() {
		return community, nil
	}
	if community.Members, err = database.Count(policies.Members(tx)); err != nil {
		return Community{}, err
	}
	community.Moderators, err = database.Column[string](policies.Moderators(tx).Order("handle_key"), "handle")
	return community, err
}
