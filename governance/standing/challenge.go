package standing

import (
	"cmp"
	"context"

	"auditorium/audit/descriptions"
	"auditorium/governance/dissent"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies"
)

// Challenge is a dissent put to the vote.
type Challenge struct {
	Kind    models.ProposalKind `json:"kind" doc:"retire_description, withdraw_finding, or accept_description to make its words a description."`
	Title   string              `json:"title,omitempty" doc:"With accept_description: the new description's title."`
	Version int                 `json:"version,omitempty" doc:"The version in force when you read the description. The answer is 409 if it is another now."`
}

// Challenges lists the votes that a member could start from a dissent as things stand.
func Challenges(description descriptions.Description, post dissent.Dissent) []models.ProposalKind {
	var kinds []models.ProposalKind
	if post.Text == "" || post.Hidden || post.Parent != "" {
		return nil
	}
	if description.Standing == models.StandingAccepted {
		kinds = append(kinds, models.RetireDescription)
	}
	if description.Finding != "" {
		kinds = append(kinds, models.WithdrawFinding)
	}
	if post.Mine && !post.Anonymous {
		kinds = append(kinds, models.AcceptDescription)
	}
	return kinds
}

// Challenge opens a vote from a dissent. Any member may, and the reason only links to it, so that proposing says nothing
// of who wrote it, and its author can still withdraw their words.
func (s *Service) Challenge(ctx context.Context, actor models.Actor, id models.ID, challenge Challenge) (proposals.Proposal, error) {
	opened, err := database.Change(ctx, s.DB, func(tx *database.Tx) (models.Proposal, error) {
		rules, err := s.Policy.Current(tx)
		if err != nil {
			return models.Proposal{}, err
		}
		if err := rules.AuthorizeProposal(tx, actor, challenge.Kind); err != nil {
			return models.Proposal{}, err
		}
		post, err := dissent.Find(tx, actor, id)
		if err != nil {
			return models.Proposal{}, err
		}
		if err := cmp.Or(dissent.RequireStanding(post), dissent.CheckSeen(tx, post)); err != nil {
			return models.Proposal{}, err
		}
		if err := requireInForce(tx, post.DescriptionID, challenge.Version); err != nil {
			return models.Proposal{}, err
		}
		motion, err := s.motionFrom(tx, actor, post, challenge)
		if err != nil {
			return models.Proposal{}, err
		}
		return s.Proposals.Open(tx, rules, actor, motion)
	})
	if err != nil {
		return proposals.Proposal{}, err
	}
	return s.Proposals.Get(ctx, actor, opened.ID)
}

func requireInForce(tx *database.Tx, description models.ID, read int) error {
	inForce, err := database.One[models.DescriptionVersion](tx.Where("id = (SELECT version_id FROM descriptions WHERE id = ?)", description))
	if err != nil {
		return err
	}
	return proposals.RequireVersion(inForce, read)
}

func (s *Service) motionFrom(tx *database.Tx, actor models.Actor, post models.Dissent, challenge Challenge) (models.Motion, error) {
	var problems models.Problems
	models.OneOf(&problems, "kind", challenge.Kind, []models.ProposalKind{models.RetireDescription, models.WithdrawFinding, models.AcceptDescription})
	motion := models.Motion{
		Kind: challenge.Kind, Reason: i18n.T(tx.Context(), "challenge.reason", "url", s.Site.URL(models.DissentPath(post.DescriptionID, post.ID))),
	}
	switch {
	case challenge.Kind == models.RetireDescription:
		motion.Description = post.DescriptionID
	case challenge.Kind == models.WithdrawFinding:
		finding, err := database.One[models.Finding](policies.Findings(tx).Where("description_id = ?", post.DescriptionID))
		motion.Finding = finding.ID
		return motion, models.IfNotFound(err, models.Invalid("kind", models.Msg("challenge.error.no_finding")))
	case challenge.Kind == models.AcceptDescription && (!post.By(actor) || post.Anonymous):
		return motion, models.Forbidden(models.Msg("challenge.error.own_words"))
	case challenge.Kind == models.AcceptDescription:
		rival, err := s.Descriptions.Create(tx, actor, descriptions.Draft{DescriptionContent: models.DescriptionContent{Title: challenge.Title, Text: post.Text}})
		motion.Description = rival.ID
		return motion, err
	}
	return motion, problems.Err()
}
