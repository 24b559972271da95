package discussion

import (
	"context"
	"slices"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Verify records the actor's check of someone else's report, in place of any earlier one.
// No answer hides a report or moves it down a list. The first that could not follow a wording invites its author to revise.
func (s *Service) Verify(ctx context.Context, actor models.Actor, id models.ID, assessment models.Assessment) (models.Assessment, error) {
	return database.Change(database.KeyedBy(ctx, id), s.DB, func(tx *database.Tx) (models.Assessment, error) {
		report, _, err := s.answerable(tx, actor, id, charter.Verify)
		if err != nil {
			return assessment, err
		}
		if report.By(actor) {
			return assessment, models.Forbidden(models.Msg("verify.error.own"))
		}
		if err := reports.CheckSeen(tx, actor, report); err != nil {
			return assessment, err
		}
		if assessment, err = checkAssessment(assessment); err != nil {
			return assessment, err
		}
		if !assessment.Followed() {
			if err := inviteToRevise(tx, report); err != nil {
				return assessment, err
			}
		}
		verification := models.Verification{ReportID: id, MemberID: actor.ID}
		if err := tx.Limit(1).Find(&verification).Error; err != nil {
			return assessment, err
		}
		verification.RevisionID, verification.Assessment = report.RevisionID, assessment
		if err := tx.Save(&verification).Error; err != nil {
			return assessment, err
		}
		return assessment, s.received(tx, id)
	})
}

// WithdrawVerification deletes the actor's check of a report.
func (s *Service) WithdrawVerification(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(database.KeyedBy(ctx, id), func(tx *database.Tx) error {
		if err := database.Affected(tx.Where("report_id = ? AND member_id = ?", id, actor.ID).Delete(&models.Verification{})); err != nil {
			return err
		}
		return s.received(tx, id)
	})
}

func checkAssessment(assessment models.Assessment) (models.Assessment, error) {
	var problems models.Problems
	assessment.Obstacles = slices.Compact(slices.Sorted(slices.Values(assessment.Obstacles)))
	for _, obstacle := range assessment.Obstacles {
		models.OneOf(&problems, "obstacles", obstacle, models.Obstacles())
	}
	switch {
	case !assessment.Understood && len(assessment.Obstacles) == 0:
		problems.Add("obstacles", models.Msg("verify.error.say_why"))
	case assessment.Followed() && len(assessment.Obstacles) > 0:
		problems.Add("obstacles", models.Msg("verify.error.nothing_in_the_way"))
	}
	return assessment, problems.Err()
}

func inviteToRevise(tx *database.Tx, report models.Report) error {
	invited, err := askedToRevise(tx, report)
	if err != nil || invited {
		return err
	}
	return notify.Send(tx, models.NoticeUnclear, models.ReportPath(report.ID), report.AuthorID)
}

func askedToRevise(tx *database.Tx, report models.Report) (bool, error) {
	return database.Exists(tx.Model(&models.Verification{}).
		Where("report_id = ? AND revision_id = ? AND NOT (clear AND understood)", report.ID, report.RevisionID))
}
