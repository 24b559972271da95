package standing

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// reviewPeriod is how long members have to answer.
const reviewPeriod = 14 * 24 * time.Hour

// Review asks whether an accepted description still holds. It decides nothing: only a vote retires one.
type Review struct {
	ClosesAt time.Time `json:"closes_at"`
	Closed   bool      `json:"closed"`
	Answer   *bool     `json:"answer,omitempty" doc:"The caller's own, while it is open."`
	Holds    int       `json:"holds" doc:"Zero until it closes."`
	Doubts   int       `json:"doubts" doc:"Zero until it closes."`
}

// Verdict is a member's answer to a review.
type Verdict struct {
	Holds bool `json:"holds"`
}

// AnswerReview records, or changes, whether the actor thinks that a description under review still holds.
func (s *Service) AnswerReview(ctx context.Context, actor models.Actor, id models.ID, verdict Verdict) (Status, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Status, error) {
		if err := policies.RequireMember(actor); err != nil {
			return Status{}, err
		}
		description, err := descriptions.Find(tx, actor, id)
		if err != nil {
			return Status{}, err
		}
		review, err := database.One[models.Review](tx.Where("version_id = ? AND NOT closed AND closes_at > ?", description.VersionID, tx.Now))
		if err != nil {
			return Status{}, models.IfNotFound(err, models.Conflict(models.Msg("review.error.none")))
		}
		if err := tx.Save(&models.ReviewAnswer{ReviewID: review.ID, MemberID: actor.ID, Holds: verdict.Holds}).Error; err != nil {
			return Status{}, err
		}
		return s.status(tx, actor, id)
	})
}

// AdvanceReviews is the sweep that opens and closes reviews.
func (s *Service) AdvanceReviews(ctx context.Context) error { return s.sweep(ctx, s.dueReviews) }

func (s *Service) dueReviews(tx *database.Tx) ([]step, error) {
	ended, err := database.All[models.Review](tx.Where("NOT closed AND closes_at <= ?", tx.Now))
	if err != nil {
		return nil, err
	}
	steps := lists.Map(ended, func(review models.Review) step { return func(tx *database.Tx) error { return closeReview(tx, review) } })
	rules, err := s.Policy.Current(tx)
	if err != nil || rules.Content.ReviewInterval == 0 {
		return steps, err
	}
	since := tx.Now.Add(-time.Duration(rules.Content.ReviewInterval))
	due, err := database.All[models.DescriptionVersion](tx.Select("id", "description_id").
		Where("standing = ? AND accepted_at <= ?", models.StandingAccepted, since).
		Where("id IN (SELECT version_id FROM descriptions WHERE moderation = ?)", models.ModerationVisible).
		Where("id NOT IN (SELECT version_id FROM reviews WHERE NOT closed OR created_at > ?)", since))
	for _, version := range due {
		steps = append(steps, func(tx *database.Tx) error { return openReview(tx, version) })
	}
	return steps, err
}

func openReview(tx *database.Tx, version models.DescriptionVersion) error {
	review := models.Review{ID: models.NewID(), DescriptionID: version.DescriptionID, VersionID: version.ID, ClosesAt: tx.Now.Add(reviewPeriod)}
	if err := tx.Create(&review).Error; err != nil {
		return err
	}
	return tellMembers(tx, models.NoticeReviewDue, version.DescriptionID)
}

// closeReview keeps the totals and, as with ballots, destroys the link to who answered.
func closeReview(tx *database.Tx, review models.Review) error {
	answers, err := database.CountBy[bool](tx.Model(&models.ReviewAnswer{}).Where("review_id = ?", review.ID), "holds")
	if err != nil {
		return err
	}
	review.Closed, review.Holds, review.Doubts = true, answers[true], answers[false]
	if err := tx.Save(&review).Error; err != nil {
		return err
	}
	if err := tx.Where("review_id = ?", review.ID).Delete(&models.ReviewAnswer{}).Error; err != nil || review.Doubts <= review.Holds {
		return err
	}
	return tellMembers(tx, models.NoticeReviewDoubted, review.DescriptionID)
}

func latestReview(tx *database.Tx, actor models.Actor, version models.ID) (*Review, error) {
	row, err := database.One[models.Review](tx.Where("version_id = ?", version).Order("created_at DESC"))
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	review := &Review{ClosesAt: row.ClosesAt, Closed: row.Closed, Holds: row.Holds, Doubts: row.Doubts}
	own, err := database.Column[bool](tx.Model(&models.ReviewAnswer{}).Where("review_id = ? AND member_id = ?", row.ID, actor.ID), "holds")
	if len(own) > 0 {
		review.Answer = &own[0]
	}
	return review, err
}
