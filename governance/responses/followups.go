package responses

import (
	"context"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Answer is a member's reply to a practitioner's question.
type Answer struct {
	Text string `json:"text" doc:"It is public, and travels with the finding. Nothing says who wrote it."`
}

// Retest is what a member found on trying a claimed fix.
type Retest struct {
	Outcome   models.RetestOutcome `json:"outcome" doc:"fixed or still_happening."`
	Text      string               `json:"text,omitempty" doc:"What happened."`
	Report    models.ID            `json:"report,omitempty" doc:"A report of yours with the evidence. Only members who may read it see the link."`
	Shareable bool                 `json:"shareable,omitempty" doc:"Let the text travel with the finding. Otherwise only the count does."`
}

// Answer replies to a question, in public and with no byline.
func (s *Service) Answer(ctx context.Context, actor models.Actor, id models.ID, answer Answer) (Followup, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Followup, error) {
		question, row, err := beginFollowup(tx, actor, id, models.ResponseQuestion)
		if err != nil {
			return Followup{}, err
		}
		var problems models.Problems
		row.Text, row.Shareable = problems.Required("text", answer.Text, models.MaxText), true
		if err := problems.Err(); err != nil {
			return Followup{}, err
		}
		if err := tx.Create(&row).Error; err != nil {
			return Followup{}, err
		}
		if err := notify.Send(tx, models.NoticeAnswer, Anchor(row.FindingID), question.AuthorID); err != nil {
			return Followup{}, err
		}
		return viewFollowup(row, actor), s.Findings.Announce(tx, row.FindingID)
	})
}

// Retest records the actor's one retest of a claimed fix, in place of any earlier one.
func (s *Service) Retest(ctx context.Context, actor models.Actor, id models.ID, retest Retest) (Followup, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Followup, error) {
		claim, row, err := beginFollowup(tx, actor, id, models.ResponseFixed)
		if err != nil {
			return Followup{}, err
		}
		if err := retest.fill(tx, actor, &row); err != nil {
			return Followup{}, err
		}
		earlier, err := database.One[models.Followup](tx.Where("response_id = ? AND author_id = ?", id, actor.ID))
		switch {
		case err == nil && earlier.Moderation != models.ModerationVisible:
			return Followup{}, models.Conflict(models.Msg("response.error.retest_hidden"))
		case err == nil:
			row.ID = earlier.ID
		case !models.IsKind(err, models.KindNotFound):
			return Followup{}, err
		}
		return viewFollowup(row, actor), s.rejudge(tx, claim, func() error { return tx.Save(&row).Error })
	})
}

func (r Retest) fill(tx *database.Tx, actor models.Actor, row *models.Followup) error {
	var problems models.Problems
	models.OneOf(&problems, "outcome", r.Outcome, models.RetestOutcomes())
	row.Outcome, row.ReportID, row.Shareable = r.Outcome, r.Report, r.Shareable
	row.Text = problems.Optional("text", r.Text, models.MaxText)
	if r.Report != "" {
		own, err := database.Exists(policies.Reports(tx, actor).Where("reports.id = ? AND reports.author_id = ?", r.Report, actor.ID))
		if err != nil {
			return err
		}
		if !own {
			problems.Add("report", models.Msg("response.error.own_report"))
		}
	}
	return problems.Err()
}

// rejudge makes a change to a claim's retests and, if that brings a new verdict, tells the claimant and the reporters.
func (s *Service) rejudge(tx *database.Tx, claim models.Response, change func() error) error {
	before, err := s.public(tx, claim.ID)
	if err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	after, err := s.public(tx, claim.ID)
	if err != nil {
		return err
	}
	if verdict := after.Retests.Verdict; verdict != before.Retests.Verdict && verdict != findings.FixClaimed {
		told, err := reporters(tx, claim.FindingID)
		if err != nil {
			return err
		}
		if err := notify.Send(tx, models.NoticeVerdict, Anchor(claim.FindingID), append(told, claim.AuthorID)...); err != nil {
			return err
		}
	}
	return s.Findings.Announce(tx, claim.FindingID)
}

// beginFollowup finds a response of the given kind to a local finding, and starts the actor's follow-up to it.
func beginFollowup(tx *database.Tx, actor models.Actor, id models.ID, kind models.ResponseKind) (models.Response, models.Followup, error) {
	var none models.Followup
	if err := policies.RequireMember(actor); err != nil {
		return models.Response{}, none, err
	}
	if err := policies.RequireGoodStanding(actor); err != nil {
		return models.Response{}, none, err
	}
	local := policies.Findings(tx).Select("findings.id").Where("findings.remote_iri = ''")
	response, err := database.One[models.Response](tx.Where("id = ? AND NOT held AND finding_id IN (?)", id, local).
		Where("(NOT withdrawn AND moderation = ? OR id IN (SELECT response_id FROM followups))", models.ModerationVisible))
	if err != nil {
		return response, none, err
	}
	if response.Kind != kind {
		return response, none, models.Conflict(models.Named("response.error.not", kind))
	}
	authorship, err := policies.Sign(actor, true, false)
	return response, models.Followup{
		ID: models.NewID(), FindingID: response.FindingID, ResponseID: id, Authorship: authorship,
		Moderation: models.ModerationVisible, CreatedAt: tx.Now,
	}, err
}

// WithdrawFollowup deletes the actor's own answer or retest.
func (s *Service) WithdrawFollowup(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		row, err := database.One[models.Followup](tx.Where("id = ? AND author_id = ?", id, actor.ID))
		if err != nil {
			return err
		}
		if err := tx.Delete(&row).Error; err != nil {
			return err
		}
		return s.Findings.Announce(tx, row.FindingID)
	})
}
