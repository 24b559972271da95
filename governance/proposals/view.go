package proposals

import (
	"context"
	"encoding/json"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies"
)

// Proposal is a vote as one member may see it. It never says who voted, nor anything of the totals while it is open.
type Proposal struct {
	ID       models.ID            `json:"id"`
	URL      string               `json:"url"`
	Kind     models.ProposalKind  `json:"kind"`
	State    models.ProposalState `json:"state"`
	Question string               `json:"question"`
	Reason   string               `json:"reason,omitempty"`
	Proposer string               `json:"proposer,omitempty"`
	Mine     bool                 `json:"mine,omitempty"`

	Subject        models.ID       `json:"subject,omitempty" doc:"The description, finding or member in question."`
	Publish        bool            `json:"publish,omitempty"`
	LabelOnly      bool            `json:"label_only,omitempty" doc:"The finding is a minority's, so passing adds the result to its label and does not withdraw it."`
	Charter        json.RawMessage `json:"charter,omitempty" doc:"An amendment's merge patch."`
	CharterVersion int             `json:"charter_version,omitempty" doc:"The version that an amendment changes."`

	DecidedBy  models.Deciders `json:"decided_by"`
	Rule       models.Rule     `json:"rule"`
	Quorum     int             `json:"quorum"`
	Electorate int             `json:"electorate"`

	CanVote bool           `json:"can_vote"`
	Ballot  *models.Ballot `json:"ballot,omitempty" doc:"The caller's own, while the vote is open."`
	Totals  *models.Totals `json:"totals,omitempty" doc:"Once the vote has closed."`

	OpenedAt    time.Time  `json:"opened_at"`
	ClosesAt    time.Time  `json:"closes_at"`
	Extended    bool       `json:"extended"`
	ClosedAt    *time.Time `json:"closed_at,omitempty"`
	EffectiveAt *time.Time `json:"effective_at,omitempty"`
	EnactedAt   *time.Time `json:"enacted_at,omitempty"`

	Detail
}

// Filter narrows a list of proposals.
type Filter struct {
	State      models.ProposalState `query:"state" enum:"open,passed,failed,lapsed,stale,withdrawn"`
	Kind       models.ProposalKind  `query:"kind"`
	Closed     bool                 `query:"closed" doc:"Only those that are no longer open."`
	Unanswered bool                 `query:"unanswered" doc:"Only those that wait for the caller's ballot."`
	Subject    models.ID            `query:"subject" doc:"Only those about this description, finding or member."`
}

// Get is one proposal.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Proposal, error) {
	tx := s.DB.Read(ctx)
	proposal, err := Find(tx, actor, id)
	if err != nil {
		return Proposal{}, err
	}
	return s.view(tx, actor, proposal)
}

// List is the community's proposals, newest first.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Proposal], error) {
	tx := s.DB.Read(ctx)
	query := policies.Proposals(tx, actor).Where(&models.Proposal{State: filter.State, Kind: filter.Kind, SubjectID: filter.Subject})
	if filter.Closed {
		query = query.Where("state <> ?", models.ProposalOpen)
	}
	if filter.Unanswered {
		query = query.Where("id IN (SELECT proposal_id FROM voters WHERE member_id = ? AND choice = '')", actor.ID)
	}
	order := database.Order[models.Proposal]{Table: "proposals", Key: func(p models.Proposal) (time.Time, models.ID) { return p.CreatedAt, p.ID }}
	return database.List(query, order, paging, func(rows []models.Proposal) ([]Proposal, error) { return s.Views(tx, actor, rows) })
}

// Find is the record of a proposal that the actor may see.
func Find(tx *database.Tx, actor models.Actor, id models.ID) (models.Proposal, error) {
	return database.One[models.Proposal](policies.Proposals(tx, actor).Where("proposals.id = ?", id))
}

// Views shows records that came through policies.Proposals, in a number of queries that does not depend on how many there are.
func (s *Service) Views(tx *database.Tx, actor models.Actor, rows []models.Proposal) ([]Proposal, error) {
	names, err := loadNames(tx, actor, rows)
	if err != nil {
		return nil, err
	}
	own, err := database.Keyed(tx.Where("member_id = ?", actor.ID), func(v models.Voter) models.ID { return v.ProposalID })
	if err != nil {
		return nil, err
	}
	views := make([]Proposal, len(rows))
	for i, row := range rows {
		voter, canVote := own[row.ID]
		view := Proposal{
			ID: row.ID, URL: s.Site.URL(models.ProposalPath(row.ID)), Kind: row.Kind, State: row.State,
			Question: i18n.M(tx.Context(), s.Kinds[row.Kind].Describe(row, names)), Proposer: names.handles[row.ProposerID], Mine: row.ProposerID == actor.ID,
			Subject: row.SubjectID, Publish: row.Matter.Publish, LabelOnly: row.Matter.LabelOnly,
			Charter: row.Matter.Charter, CharterVersion: row.Matter.CharterVersion,
			DecidedBy: row.DecidedBy, Rule: row.Rule, Quorum: row.Quorum, Electorate: row.Electorate, CanVote: canVote,
			OpenedAt: row.CreatedAt, ClosesAt: row.ClosesAt, Extended: row.Extended,
			ClosedAt: row.ClosedAt, EffectiveAt: row.EffectiveAt, EnactedAt: row.EnactedAt,
		}
		if policies.Readable(row.Moderation, models.Authorship{AuthorID: row.ProposerID}, actor) {
			view.Reason = row.Reason
		}
		if voter.Choice != "" {
			view.Ballot = new(ballotOf(voter))
		}
		if row.State != models.ProposalOpen && row.State != models.ProposalWithdrawn {
			view.Totals = &row.Totals
		}
		views[i] = view
	}
	return views, nil
}
