// Package charters shows the community's charter: as it is, as it was, and as an amendment would make it.
// It also makes the one change that needs no vote, to the contact and the support links.
package charters

import (
	"context"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Service reads the charter. It is public, so that people can read the rules before they join.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Policy *policies.Policy
}

// Version is one version of the charter.
type Version struct {
	Version int `json:"version"`
	charter.Charter
}

// Clause is one rule in plain words.
type Clause struct {
	Path     charter.Path `json:"path" doc:"The setting, or the group of settings, that it says."`
	Sentence string       `json:"sentence"`
	Text     string       `json:"text,omitempty" doc:"The community's own writing, where the sentence only names it."`
}

// Edition is a version in plain words.
type Edition struct {
	Version
	Clauses []Clause `json:"clauses"`
	InForce bool     `json:"in_force"`
}

// Revision is one step of the charter's history.
type Revision struct {
	Version     int       `json:"version"`
	AdoptedAt   time.Time `json:"adopted_at"`
	Proposal    models.ID `json:"proposal,omitempty" doc:"The amendment that made it, for members."`
	ByModerator bool      `json:"by_moderator,omitempty" doc:"A moderator changed the contact or the support links, with no vote."`
	Difference
}

// Current is the charter in force.
func (s *Service) Current(ctx context.Context, actor models.Actor) (Version, error) {
	rules, err := s.Policy.For(s.DB.Read(ctx), actor)
	if err != nil {
		return Version{}, err
	}
	return Version{Version: rules.Version, Charter: rules.Charter}, nil
}

// Edition is the numbered version or, for zero, the one in force.
func (s *Service) Edition(ctx context.Context, actor models.Actor, number int) (Edition, error) {
	version, err := s.Current(ctx, actor)
	inForce := number == 0 || number == version.Version
	if err == nil && !inForce {
		version, err = s.earlier(ctx, number, version.Version)
	}
	if err != nil {
		return Edition{}, err
	}
	clauses := lists.Map(version.Clauses(), func(c charter.Clause) Clause { return say(ctx, c) })
	return Edition{Version: version, Clauses: clauses, InForce: inForce}, nil
}

func (s *Service) earlier(ctx context.Context, number, current int) (Version, error) {
	if number < 0 || number > current {
		return Version{}, models.NotFound()
	}
	row, err := database.One[models.CharterVersion](s.DB.Read(ctx).Where("version = ?", number))
	if err != nil {
		return Version{}, err
	}
	document, err := charter.Parse([]byte(row.Document))
	return Version{Version: number, Charter: document}, err
}

// History is every version with what it changed, newest first.
func (s *Service) History(ctx context.Context, actor models.Actor) ([]Revision, error) {
	rows, err := database.All[models.CharterVersion](s.DB.Read(ctx).Order("version"))
	if err != nil {
		return nil, err
	}
	history := make([]Revision, len(rows))
	var before charter.Charter
	for i, row := range rows {
		after, err := charter.Parse([]byte(row.Document))
		if err != nil {
			return nil, err
		}
		revision := Revision{Version: row.Version, AdoptedAt: row.CreatedAt, ByModerator: row.ByModerator}
		if i > 0 {
			revision.Difference = compare(ctx, before, after)
		}
		if actor.IsMember() {
			revision.Proposal = row.ProposalID
		}
		history[len(rows)-1-i], before = revision, after
	}
	return history, nil
}

func say(ctx context.Context, clause charter.Clause) Clause {
	return Clause{Path: clause.Path, Sentence: i18n.M(ctx, clause.Sentence), Text: clause.Text}
}
