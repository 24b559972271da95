package responses

import (
	"cmp"
	"slices"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
)

// Progress is what has become of a response that was sent to another community.
type Progress struct {
	Response models.ID               `json:"response"`
	State    models.ResponseProgress `json:"state" enum:"sending,delivered,shown,discarded,refused,undelivered,removed"`
}

func progressOf(row models.Response) Progress {
	return Progress{Response: row.ID, State: cmp.Or(row.Progress, models.ResponseDelivered)}
}

// RecordProgress notes how a response's delivery ended, or that it was discarded. News that has been overtaken is ignored.
func RecordProgress(tx *database.Tx, id models.ID, progress models.ResponseProgress) error {
	row, err := database.One[models.Response](tx.Where("id = ? AND NOT withdrawn", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	if before := progressOf(row).State; before != models.ResponseSending && (before != models.ResponseDelivered || progress != models.ResponseDiscarded) {
		return nil
	}
	if err := tx.Model(&row).Update("progress", progress).Error; err != nil || progress == models.ResponseDelivered {
		return err
	}
	return notify.Send(tx, models.NoticeNotShown, Anchor(row.FindingID), row.AuthorID)
}

// Reconcile compares the responses that were sent to a received finding with what it now says, and tells their authors
// of a verdict, of new answers, or that one is no longer shown.
func (s *Service) Reconcile(tx *database.Tx, finding models.ID, content findings.Content) error {
	sent, err := database.All[models.Response](tx.Where("finding_id = ? AND NOT withdrawn AND moderation = ?", finding, models.ModerationVisible))
	if err != nil {
		return err
	}
	for _, before := range sent {
		after, iri := before, s.Site.URL(models.ResponsePath(before.ID))
		if i := slices.IndexFunc(content.Responses, func(r findings.Response) bool { return r.Source == iri }); i >= 0 {
			after = shownAs(before, content.Responses[i])
		} else if before.Progress == models.ResponseShown && !content.Incomplete {
			after.Progress = models.ResponseRemoved
		}
		if after == before {
			continue
		}
		if err := tx.Model(&after).Select("progress", "verdict", "answers").Updates(&after).Error; err != nil {
			return err
		}
		if kind := news(before, after); kind != "" {
			if err := notify.Send(tx, kind, Anchor(finding), after.AuthorID); err != nil {
				return err
			}
		}
	}
	return nil
}

func shownAs(row models.Response, shown findings.Response) models.Response {
	row.Progress, row.Verdict = models.ResponseShown, ""
	if status := shown.Status(); shown.Retests != nil && (status == findings.ConfirmedFixed || status == findings.StillHappening) {
		row.Verdict = string(status)
	}
	if row.Kind == models.ResponseQuestion {
		row.Answers = len(shown.Followups)
	}
	return row
}

func news(before, after models.Response) models.NoticeKind {
	switch {
	case after.Progress == models.ResponseRemoved:
		return models.NoticeNotShown
	case after.Verdict != before.Verdict && after.Verdict != "":
		return models.NoticeVerdict
	case after.Answers > before.Answers:
		return models.NoticeAnswer
	}
	return ""
}
