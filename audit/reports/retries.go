package reports

import (
	"cmp"

	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
)

// checkRetryAudience keeps a retry, which repeats another report's prompts, from showing them to more people than that one.
// It holds for one's own report too, or a wider retry would show that the two have one author. Nobody else sees the
// tie to a private one.
func checkRetryAudience(tx *database.Tx, p *models.Problems, retry models.Report) error {
	if retry.RetryOf == "" {
		return nil
	}
	original, err := database.One[models.Report](tx.Where("id = ?", retry.RetryOf))
	if err == nil && original.Audience != models.AudiencePrivate && wider(retry.Audience, original.Audience) {
		p.Add("audience", models.Msg("report.error.wider_than_original"))
	}
	return err
}

// narrowRetries keeps that rule true when a report's audience changes.
func (s *Service) narrowRetries(tx *database.Tx, before models.Report, audience models.Audience) error {
	if audience == before.Audience {
		return nil
	}
	retries, err := database.All[models.Report](tx.Where("retry_of = ?", before.ID))
	for i := 0; err == nil && i < len(retries); i++ {
		err = s.narrowRetry(tx, before, audience, retries[i])
	}
	return err
}

func (s *Service) narrowRetry(tx *database.Tx, original models.Report, audience models.Audience, retry models.Report) error {
	held, tooWide := retry, wider(retry.Audience, audience)
	switch {
	case original.Audience == models.AudiencePrivate && tooWide:
		held.RetryOf, held.Recurrence = "", ""
	case tooWide:
		held.Audience, held.Shareable = audience, false
		if err := notify.Send(tx, models.NoticeRetryNarrowed, models.ReportPath(retry.ID), retry.AuthorID); err != nil {
			return err
		}
	}
	// Its author has lost sight of the original, and so is free to take its prompts out and share the rest.
	if audience == models.AudiencePrivate && retry.AuthorID != original.AuthorID {
		held.RetryOf, held.Recurrence = "", ""
	}
	if err := tx.Select("audience", "shareable", "retry_of", "recurrence").UpdateColumns(&held).Error; err != nil {
		return err
	}
	if err := cmp.Or(s.followLock(tx, retry, held), s.narrowRetries(tx, retry, held.Audience)); err != nil {
		return err
	}
	return s.Changed(tx, retry)
}

// Leave narrows the retries of a member's reports, as a step of erasing their account.
func (s *Service) Leave(tx *database.Tx, member models.ID) error {
	tx = tx.Keyless() // A shut key must not stand in the way.
	retried, err := database.All[models.Report](tx.Where("author_id = ? AND EXISTS (SELECT 1 FROM reports r WHERE r.retry_of = reports.id)", member))
	for i := 0; err == nil && i < len(retried); i++ {
		err = s.narrowRetries(tx, retried[i], models.AudiencePrivate)
	}
	return err
}
