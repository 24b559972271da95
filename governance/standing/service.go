// Package standing moves descriptions by what is not a vote: a minority's publication by its backers, the periodic
// review of what was accepted, and the step from a dissent to a proposal.
package standing

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/governance/findings"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Service follows each description's standing.
type Service struct {
	DB           *database.DB
	Site         models.Site
	Policy       *policies.Policy
	Descriptions *descriptions.Service
	Findings     *findings.Service
	Proposals    *proposals.Service
}

// Status is what is under way for a description. It never says who backs it, nor how many do.
type Status struct {
	Threshold   int                 `json:"threshold" doc:"How many established backers make a minority."`
	Publication charter.Publication `json:"publication" doc:"Who publishes a minority's description: backers, or a vote."`
	Backing     *Backing            `json:"backing,omitempty" doc:"The caller's own."`
	Notice      *Notice             `json:"notice,omitempty" doc:"Its backers have given notice that they will publish it."`
	Published   int                 `json:"published_version,omitempty" doc:"The version that its finding shows."`
	LapsesAt    *time.Time          `json:"lapses_at,omitempty" doc:"Its finding is short of backers, and will be withdrawn then."`
	Review      *Review             `json:"review,omitempty" doc:"The latest review of the version in force."`
}

// Backing is where a member's own backing stands.
type Backing struct {
	Version    int  `json:"version"`
	Confirmed  bool `json:"confirmed"`
	CanConfirm bool `json:"can_confirm" doc:"The version is a minority's, and waits for its backers to confirm publication."`
}

// Notice is the time in which members can add dissent before a minority's version is published.
type Notice struct {
	Version int       `json:"version"`
	EndsAt  time.Time `json:"ends_at"`
}

// Status is what is under way for one description.
func (s *Service) Status(ctx context.Context, actor models.Actor, id models.ID) (Status, error) {
	return s.status(s.DB.Read(ctx), actor, id)
}

func (s *Service) status(tx *database.Tx, actor models.Actor, id models.ID) (status Status, err error) {
	description, err := descriptions.Find(tx, actor, id)
	if err != nil {
		return status, err
	}
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return status, err
	}
	status.Publication = rules.Minority.Publication
	if status.Threshold, err = descriptions.Threshold(tx); err != nil {
		return status, err
	}
	if status.Review, err = latestReview(tx, actor, description.VersionID); err != nil {
		return status, err
	}
	return status, status.readMinority(tx, actor, id)
}

func (status *Status) readMinority(tx *database.Tx, actor models.Actor, id models.ID) error {
	versions, err := database.Keyed(tx.Select("id", "number", "standing", "lapsed_at").Where("description_id = ?", id), versionID)
	if err != nil {
		return err
	}
	published, err := database.Column[models.ID](policies.Findings(tx).Where("description_id = ?", id), "version_id")
	if err != nil {
		return err
	}
	for _, version := range published {
		status.Published, status.LapsesAt = versions[version].Number, lapsesAt(versions[version])
	}
	underWay, err := database.Keyed(tx.Where("description_id = ?", id), publicationID)
	if err != nil {
		return err
	}
	for _, p := range underWay {
		if !p.Published && (status.Notice == nil || p.DueAt.Before(status.Notice.EndsAt)) {
			status.Notice = &Notice{Version: versions[p.VersionID].Number, EndsAt: p.DueAt}
		}
	}
	own, err := database.All[models.Backing](descriptions.Held(tx, actor.ID).Where("description_id = ?", id))
	for _, backing := range own {
		version := versions[backing.VersionID]
		waits := version.Standing == models.StandingMinority && status.Publication == charter.ByBackers && version.Number != status.Published
		status.Backing = &Backing{Version: version.Number, Confirmed: backing.Confirmed, CanConfirm: waits && !backing.Confirmed}
	}
	return err
}

// step is something that has fallen due.
type step func(tx *database.Tx) error

// sweep looks for due steps without a lock, and looks again in the transaction that takes them.
func (s *Service) sweep(ctx context.Context, due func(*database.Tx) ([]step, error)) error {
	if steps, err := due(s.DB.Read(ctx)); err != nil || len(steps) == 0 {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error { return takeSteps(tx, due) })
}

func takeSteps(tx *database.Tx, due func(*database.Tx) ([]step, error)) error {
	steps, err := due(tx)
	for i := 0; err == nil && i < len(steps); i++ {
		err = steps[i](tx)
	}
	return err
}

func versionID(v models.DescriptionVersion) models.ID      { return v.ID }
func publicationID(p models.MinorityPublication) models.ID { return p.VersionID }
