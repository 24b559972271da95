package studies

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gorm.io/gorm"

	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// sweepBatch is how many cases one sweep deals with.
const sweepBatch = 200

func ownCase(tx *database.Tx, actor models.Actor, study, id models.ID) *gorm.DB {
	return tx.Model(&models.StudyCase{}).Where("id = ? AND study_id = ? AND author_id = ?", id, study, actor.ID)
}

// Agree lets a study use a case in the actor's words.
func (s *Service) Agree(ctx context.Context, actor models.Actor, study, id models.ID) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := database.Affected(ownCase(tx, actor, study, id).Update("state", models.CaseAgreed)); err != nil {
			return err
		}
		released := gorm.Expr("CASE WHEN backend = '' THEN ? ELSE ? END", models.ReplyWanted, models.OutputQueued)
		if err := repliesOf(tx, study).Where("case_id = ? AND state = ?", id, models.ReplyHeld).Update("state", released).Error; err != nil {
			return err
		}
		return s.dispatch(tx)
	})
}

// WithdrawCase destroys a case in the actor's words, and the replies to it. It is also how they say no when asked.
// The figures of a closed study stay, so that nobody can take back a result.
func (s *Service) WithdrawCase(ctx context.Context, actor models.Actor, study, id models.ID) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := database.Affected(ownCase(tx, actor, study, id).Delete(&models.StudyCase{})); err != nil {
			return err
		}
		return s.casesChanged(tx, study)
	})
}

func (s *Service) casesChanged(tx *database.Tx, id models.ID) error {
	study, err := database.One[models.Study](tx.Where("id = ?", id))
	if err != nil {
		return err
	}
	return cmp.Or(announce(tx, s.Jobs, study), s.settle(tx, id), s.Jobs.Enqueue(tx, images.Collection{}))
}

// lapsed selects the cases whose authors have taken their consent back, or never answered. The scopes have hidden them already.
func lapsed(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.StudyCase{}).Where("((report_id IS NOT NULL AND NOT EXISTS (?)) OR (state = ? AND study_id IN (SELECT id FROM studies WHERE created_at <= ?)))",
		policies.CaseConsent(tx), models.CaseAsked, tx.Now.Add(-askingFor))
}

// widened selects the cases whose reports now allow more, which their authors can then take back too.
func widened(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.StudyCase{}).
		Where("EXISTS (?)", policies.CaseConsent(tx).Where("(consenting.audience <> study_cases.audience OR consenting.shareable <> study_cases.shareable)"))
}

// followConsent keeps cases in step with their reports.
func (s *Service) followConsent(ctx context.Context) error {
	tx := s.DB.Read(ctx)
	gone, goneErr := database.Column[models.ID](lapsed(tx).Limit(sweepBatch), "study_id")
	wider, widerErr := database.Column[models.ID](widened(tx).Limit(sweepBatch), "study_id")
	if err := cmp.Or(goneErr, widerErr); err != nil {
		return err
	}
	asNow := map[string]any{
		"audience":  gorm.Expr("(SELECT audience FROM reports WHERE id = study_cases.report_id)"),
		"shareable": gorm.Expr("(SELECT shareable FROM reports WHERE id = study_cases.report_id)"),
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(append(gone, wider...)))) {
		err := s.DB.Write(ctx, func(tx *database.Tx) error {
			return errors.Join(
				lapsed(tx).Where("study_id = ?", id).Delete(&models.StudyCase{}).Error,
				widened(tx).Where("study_id = ?", id).Updates(asNow).Error,
				s.casesChanged(tx, id))
		})
		if models.IfNotFound(err, nil) != nil {
			return err
		}
	}
	return nil
}

// FollowFinding destroys the cases that came from reports or cases which a received finding no longer has.
// Of one that has not arrived whole, they are only put out of view.
func FollowFinding(tx *database.Tx, finding models.ID, has map[models.ID]bool, whole bool) error {
	cases, err := database.All[models.StudyCase](tx.Select("id", "source", "state").
		Where("source IS NOT NULL AND study_id IN (SELECT id FROM studies WHERE finding_id = ?)", finding))
	for i := 0; err == nil && i < len(cases); i++ {
		switch c := cases[i]; {
		case has[c.Source]:
			err = tx.Model(&c).Update("state", models.CaseAgreed).Error
		case whole:
			err = tx.Delete(&c).Error
		default:
			err = tx.Model(&c).Update("state", models.CaseAbsent).Error
		}
	}
	return err
}
