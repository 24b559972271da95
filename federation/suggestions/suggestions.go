// Package suggestions lets communities find each other with no directory: through whom their peers follow, and through
// who takes up their findings.
//
// A community chooses to be found by showing whom it follows. One that does not is named in no list and no suggestion.
package suggestions

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// maxPeers, maxFollows and maxNearby bound the requests that other servers can lead this one into.
	maxPeers   = 100
	maxFollows = 30
	maxNearby  = 200
	// maxSuggestions is how many are shown.
	maxSuggestions = 12
)

// Service shows whom the community follows, and suggests others.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Policy *policies.Policy
	Local  *actors.Local
	Client *actors.Client
}

// Suggestion is a community that this one might follow.
type Suggestion struct {
	models.Outsider
	Purpose    string                   `json:"purpose"`
	Findings   []models.FindingHeadline `json:"findings" doc:"Its latest, up to three."`
	FollowedBy []string                 `json:"followed_by" doc:"The names of followed communities that follow it."`
	TookUp     bool                     `json:"took_up" doc:"It has taken up one of this community's findings."`
}

// List has first those that took up a finding, and then those that more peers follow.
func (s *Service) List(ctx context.Context, actor models.Actor) ([]Suggestion, error) {
	if err := policies.RequireMember(actor); err != nil {
		return nil, err
	}
	near, err := s.survey(s.DB.Read(ctx))
	if err != nil {
		return nil, err
	}
	var all []Suggestion
	for _, iri := range near.candidates {
		if profile := near.stored[iri].Profile; profile != nil {
			all = append(all, Suggestion{
				Outsider: profile.Outsider, Purpose: profile.Purpose, Findings: profile.Findings,
				FollowedBy: near.followedBy[iri], TookUp: slices.Contains(near.takers, iri),
			})
		}
	}
	return all[:min(len(all), maxSuggestions)], nil
}

// Following is the collection that other servers read, or models.NotFound unless the charter shows it.
func (s *Service) Following(ctx context.Context) (*vocab.Collection, error) {
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.Current(tx)
	if err != nil || !rules.Federation.ShowFollowing {
		return nil, cmp.Or(err, models.NotFound())
	}
	peers, err := s.peers(tx, models.FollowActive)
	links := lists.Map(peers, func(iri string) vocab.Object { return vocab.Link(iri) })
	return &vocab.Collection{ID: s.Local.Following(), Type: vocab.Ordered, Total: len(links), Items: links}, err
}

// peers is the followed communities that have chosen to be found, the latest first.
func (s *Service) peers(tx *database.Tx, states ...models.FollowState) ([]string, error) {
	iris, err := database.Column[string](tx.Model(&models.Subscription{}).
		Where("state IN ? AND actor IN (SELECT iri FROM remote_actors WHERE following <> '')", states).Order("created_at DESC, id").Limit(maxPeers), "actor")
	if err != nil {
		return nil, err
	}
	return s.admitted(tx, iris)
}

// admitted keeps other Auditorium communities that the rules let in. Any fediverse account shows whom it follows, so
// from other software that is no choice to be found.
func (s *Service) admitted(tx *database.Tx, iris []string) (kept []string, err error) {
	for _, iri := range iris {
		if iri != communityAt(iri) || s.Local.Owns(iri) || slices.Contains(kept, iri) {
			continue
		}
		if err := s.Policy.AdmitPeer(tx, iri); err == nil {
			kept = append(kept, iri)
		} else if !errors.Is(err, policies.ErrNotAdmitted) {
			return nil, err
		}
	}
	return kept, nil
}

// communityAt is the id that a community would have on the server of an IRI.
func communityAt(iri string) string {
	return vocab.Origin(iri) + actors.ActorsPath + string(models.CommunityActor)
}

// neighbourhood is worked out afresh each time, so that a block or the end of a subscription counts at once.
type neighbourhood struct {
	stored                    map[string]models.NearbyCommunity
	peers, takers, candidates []string
	followedBy                map[string][]string
}

func (s *Service) survey(tx *database.Tx) (near neighbourhood, err error) {
	if near.stored, err = database.Keyed(tx.DB, func(c models.NearbyCommunity) string { return c.IRI }); err != nil {
		return near, err
	}
	if near.peers, err = s.peers(tx, models.FollowActive, models.FollowPending); err != nil {
		return near, err
	}
	authors, err := database.Column[string](tx.Model(&models.Uptake{}).Group("owner").Order("max(revised_at) DESC, owner").Limit(maxPeers), "owner")
	if err != nil {
		return near, err
	}
	near.takers = lists.Map(slices.DeleteFunc(authors, func(iri string) bool { return !actors.IsAuditorium(iri) }), communityAt)
	near.followedBy = map[string][]string{}
	for _, peer := range near.peers {
		if profile := near.stored[peer].Profile; profile != nil {
			for _, iri := range profile.Follows {
				near.followedBy[iri] = append(near.followedBy[iri], profile.Name)
			}
		}
	}
	followed := slices.SortedFunc(maps.Keys(near.followedBy), func(a, b string) int {
		return cmp.Or(len(near.followedBy[b])-len(near.followedBy[a]), cmp.Compare(a, b))
	})
	subscribed, err := database.Column[string](tx.Model(&models.Subscription{}), "actor")
	if err != nil {
		return near, err
	}
	others := slices.DeleteFunc(slices.Concat(near.takers, followed), func(iri string) bool { return slices.Contains(subscribed, iri) })
	near.candidates, err = s.admitted(tx, others[:min(len(others), maxNearby)])
	return near, err
}
