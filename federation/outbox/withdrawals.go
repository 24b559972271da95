package outbox

import (
	"context"
	"slices"
	"time"

	"auditorium/federation/delivery"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// withdrawalsKept outlasts the 30 days for which a delivery is tried. The record ties a member to words that they took back.
const withdrawalsKept = 60 * 24 * time.Hour

// Withdrawal tells an author how far the removal of their words from a finding has got.
type Withdrawal struct {
	ID        models.ID               `json:"id"`
	Kind      models.ContributionKind `json:"kind" enum:"report,dissent,credit,response,followup"`
	Subject   models.ID               `json:"subject" doc:"The id of what was taken back or changed. For a credit, the description's."`
	Finding   models.ID               `json:"finding"`
	Told      int                     `json:"told" doc:"Servers that accepted the request to remove it. Nothing shows whether they obeyed."`
	Waiting   int                     `json:"waiting" doc:"Servers that have not been reached yet, and are still tried."`
	Unreached int                     `json:"unreached" doc:"Servers that refused the request, or were given up on."`
	CreatedAt time.Time               `json:"created_at"`
}

// followRemovals files under a batch those of the deliveries that remove something, and reports whether any does.
func followRemovals(tx *database.Tx, batch models.ID, deliveries []models.Delivery) (bool, error) {
	var followed []models.WithdrawalDelivery
	for _, d := range deliveries {
		if removes(d.Kind) {
			followed = append(followed, models.WithdrawalDelivery{DeliveryID: d.ID, Batch: batch, Origin: d.Origin})
		}
	}
	return len(followed) > 0, database.CreateAll(tx, followed)
}

// recordWithdrawals lets the authors of lost contributions follow a batch of removals. They are told if any was sent.
func recordWithdrawals(tx *database.Tx, lost []models.SharedContribution, batch models.ID, sent bool) error {
	var withdrawals []models.Withdrawal
	for _, contribution := range lost {
		if contribution.AuthorID != "" {
			withdrawals = append(withdrawals, models.Withdrawal{
				ID: models.NewID(), AuthorID: contribution.AuthorID, FindingID: contribution.FindingID, SubjectID: contribution.SubjectID, Kind: contribution.Kind, Batch: batch,
			})
		}
	}
	if err := database.CreateAll(tx, withdrawals); err != nil || !sent || len(withdrawals) == 0 {
		return err
	}
	return notify.Send(tx, models.NoticeWithdrawalSent, models.WithdrawalsPath, lists.Map(withdrawals, func(w models.Withdrawal) models.ID { return w.AuthorID })...)
}

func removes(kind models.DeliveryKind) bool {
	return slices.Contains([]models.DeliveryKind{bareDelete, wrappedDelete, bareUpdate, wrappedUpdate, retraction}, kind)
}

// RecordResults implements delivery.Recorder.
func RecordResults(tx *database.Tx, results []delivery.Result) error {
	var accepted []models.ID
	for _, result := range results {
		if result.Accepted && removes(result.Kind) {
			accepted = append(accepted, result.ID)
		}
	}
	if len(accepted) == 0 {
		return nil
	}
	return tx.Model(&models.WithdrawalDelivery{}).Where("delivery_id IN ?", accepted).Update("accepted", true).Error
}

// Withdrawals lists what the actor took back from findings, newest first, or only those of one subject.
func (s *Service) Withdrawals(ctx context.Context, actor models.Actor, subject models.ID, paging models.Paging) (models.Page[Withdrawal], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Withdrawal]{}, err
	}
	tx := s.DB.Read(ctx)
	query := tx.Where("author_id = ?", actor.ID)
	if subject != "" {
		query = query.Where("subject_id = ?", subject)
	}
	order := database.Order[models.Withdrawal]{Table: "withdrawals", Key: func(w models.Withdrawal) (time.Time, models.ID) { return w.CreatedAt, w.ID }}
	return database.List(query, order, paging, func(rows []models.Withdrawal) ([]Withdrawal, error) { return viewWithdrawals(tx, rows) })
}

// viewWithdrawals counts a server as told once nothing waits for it, if it accepted any of the forms that it was sent.
func viewWithdrawals(tx *database.Tx, rows []models.Withdrawal) ([]Withdrawal, error) {
	type count struct {
		Batch                  models.ID
		Servers, Waiting, Told int
	}
	servers := tx.Table("withdrawal_deliveries").Joins("LEFT JOIN deliveries ON deliveries.id = delivery_id").
		Select("batch, count(deliveries.id) AS queued, count(*) FILTER (WHERE accepted) AS taken").
		Where("batch IN ?", lists.Map(rows, func(w models.Withdrawal) models.ID { return w.Batch })).Group("batch, withdrawal_deliveries.origin")
	counts, err := database.Keyed(tx.Table("(?) AS servers", servers).Group("batch").Select(`batch, count(*) AS servers,
		count(*) FILTER (WHERE queued > 0) AS waiting, count(*) FILTER (WHERE queued = 0 AND taken > 0) AS told`), func(c count) models.ID { return c.Batch })
	return lists.Map(rows, func(w models.Withdrawal) Withdrawal {
		c := counts[w.Batch]
		return Withdrawal{
			ID: w.ID, Kind: w.Kind, Subject: w.SubjectID, Finding: w.FindingID, CreatedAt: w.CreatedAt,
			Told: c.Told, Waiting: c.Waiting, Unreached: c.Servers - c.Told - c.Waiting,
		}
	}), err
}

// Prune forgets old withdrawals, and who held a finding that is long gone.
func (s *Service) Prune(ctx context.Context) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		before := tx.Now.Add(-withdrawalsKept)
		if err := tx.Where("created_at < ?", before).Delete(&models.Withdrawal{}).Error; err != nil {
			return err
		}
		if err := tx.Where("batch NOT IN (SELECT batch FROM withdrawals)").Delete(&models.WithdrawalDelivery{}).Error; err != nil {
			return err
		}
		return tx.Where("finding_id IN (SELECT id FROM findings WHERE withdrawn_at < ?)", before).
			Where("finding_id NOT IN (SELECT finding_id FROM posts WHERE NOT deletion_repeated)").Delete(&models.Holder{}).Error
	})
}
