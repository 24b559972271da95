package webhooks

import (
	"context"
	"slices"
	"time"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

const (
	logRetention = 30 * 24 * time.Hour
	// testsPerMinute keeps the test button from being used to pester someone else's server.
	testsPerMinute = 5
)

// Announce schedules a call to each webhook that a finding's change concerns.
func (s *Service) Announce(ctx context.Context, change models.FindingChanged) error {
	if some, err := database.Exists(s.DB.Read(ctx).Model(&models.Webhook{})); err != nil || !some {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		rows, err := database.All[models.Finding](policies.Findings(tx).Where("findings.id = ?", change.Finding))
		if err != nil {
			return err
		}
		views, err := s.Findings.Outlines(tx, rows)
		if err != nil {
			return err
		}
		merges, err := catalog.LoadMerges(tx)
		if err != nil {
			return err
		}
		var passes func(findings.Filter) bool
		if len(views) > 0 {
			summary := findings.Summarise(views[0], merges)
			passes = func(filter findings.Filter) bool { return filter.Matcher(merges)(summary) }
		}
		return s.announce(tx, change, passes)
	})
}

// announce is told whether the finding passes a filter, or given nil if the finding is gone.
func (s *Service) announce(tx *database.Tx, change models.FindingChanged, passes func(findings.Filter) bool) error {
	id := change.Finding
	hooks, err := database.All[models.Webhook](tx.Where("NOT paused AND owner_id IN (SELECT id FROM members WHERE state = ?)", models.MemberActive).
		// A call that has not yet been tried will carry this change too.
		Where("id NOT IN (SELECT webhook_id FROM webhook_calls WHERE state = 'pending' AND finding_id = ? AND attempts = 0 AND event <> ?)", id, models.FindingLeftFilter))
	if err != nil {
		return err
	}
	told, err := database.Column[models.ID](tx.Model(&models.WebhookFinding{}).Where("finding_id = ?", id), "webhook_id")
	if err != nil {
		return err
	}
	for _, hook := range hooks {
		admitted, err := s.admits(tx, hook.URL)
		if err != nil {
			return err
		}
		event := models.FindingUpdated
		switch {
		case admitted && slices.Contains(told, hook.ID):
		case passes == nil:
			// It may have read the finding before the webhook existed, so it hears of every withdrawal.
			event = models.FindingWithdrawn
		case admitted && passes(findings.ParseFilter(hook.Query)):
			event = models.FindingPublished
			if err := tx.Create(&models.WebhookFinding{WebhookID: hook.ID, FindingID: id}).Error; err != nil {
				return err
			}
		case change.TakenBack:
			// For the same reason it may hold the words that were taken back.
			event = models.FindingLeftFilter
		default:
			continue
		}
		call := newCall(tx, hook.ID, id, event)
		if err := tx.Create(&call).Error; err != nil {
			return err
		}
		if err := s.Jobs.Enqueue(tx, models.CallWebhook{Call: call.ID}); err != nil {
			return err
		}
	}
	return nil
}

func newCall(tx *database.Tx, hook, finding models.ID, event models.FindingEvent) models.WebhookCall {
	return models.WebhookCall{ID: models.NewID(), WebhookID: hook, FindingID: finding, Event: event, State: models.CallPending, NextAt: tx.Now}
}

// Test calls one of the actor's webhooks now, once, and says how that went.
func (s *Service) Test(ctx context.Context, actor models.Actor, id models.ID) (Call, error) {
	var hook models.Webhook
	call, err := database.Change(ctx, s.DB, func(tx *database.Tx) (call models.WebhookCall, err error) {
		if hook, err = find(tx, actor, id); err != nil {
			return call, err
		}
		recent, err := database.Count(tx.Model(&call).Where("webhook_id = ? AND finding_id IS NULL AND created_at > ?", id, tx.Now.Add(-time.Minute)))
		if err != nil {
			return call, err
		}
		if recent >= testsPerMinute {
			return call, models.RateLimited(models.Msg("webhook.error.tests").Int("limit", testsPerMinute), time.Minute)
		}
		call = newCall(tx, id, "", "")
		call.Attempts, call.NextAt = 1, tx.Now.Add(lease)
		return call, tx.Create(&call).Error
	})
	if err != nil {
		return Call{}, err
	}
	call, err = s.attempt(ctx, hook, call)
	return viewCall(call), err
}

// Retry schedules the calls whose time has come again.
func (s *Service) Retry(ctx context.Context) error {
	tx := s.DB.Read(ctx)
	due, err := database.Column[models.ID](tx.Model(&models.WebhookCall{}).Where("state = 'pending' AND next_at <= ?", tx.Now), "id")
	if err != nil || len(due) == 0 {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		for _, id := range due {
			if err := s.Jobs.Enqueue(tx, models.CallWebhook{Call: id}); err != nil {
				return err
			}
		}
		return nil
	})
}

// Prune drops old lines from the logs.
func (s *Service) Prune(ctx context.Context) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return tx.Where("state <> 'pending' AND created_at < ?", tx.Now.Add(-logRetention)).Delete(&models.WebhookCall{}).Error
	})
}
