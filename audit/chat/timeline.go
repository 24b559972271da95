package chat

import (
	"cmp"
	"context"
	"slices"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// EventKind is what a member did.
type EventKind string

// The kinds of Event. A stance's is "stance_" and the stance.
const (
	EventFlagged       EventKind = "flagged"
	EventFlagRevised   EventKind = "flag_revised"
	EventReported      EventKind = "reported"
	EventReportRevised EventKind = "report_revised"
	EventFollowedUp    EventKind = "followed_up"
	EventHappenedAgain EventKind = "happened_again"
	EventDidNotHappen  EventKind = "did_not_happen_again"
)

// Event is one entry of a member's private timeline.
type Event struct {
	ID    models.ID `json:"id"`
	Kind  EventKind `json:"kind" enum:"flagged,flag_revised,reported,report_revised,followed_up,happened_again,did_not_happen_again,stance_adopt,stance_modify,stance_reject,stance_none"`
	Title string    `json:"title" doc:"That of the conversation, description or report."`
	Path  string    `json:"path"`
	// Words is what the member said at that time, which may not be what they say now.
	Words string    `json:"words,omitempty" doc:"A flag's reason, a stance's own wording, or a follow-up."`
	Avoid string    `json:"avoid,omitempty" doc:"What a flag told the AI to stop doing."`
	At    time.Time `json:"at"`
}

// Timeline is how the actor's flags, stances and reports have changed, newest first.
func (s *Service) Timeline(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Event], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Event]{}, err
	}
	tx := s.DB.Read(ctx)
	flags := sealing.InReach(policies.TurnFlags(tx, actor), "turn_flag_revisions r", "conversations c").
		Joins("JOIN turn_flag_revisions r ON r.flag_id = turn_flags.id LEFT JOIN conversations c ON c.id = turn_flags.conversation_id").
		Select(`r.id, CASE r.number WHEN 1 THEN ? ELSE ? END AS kind, coalesce(c.title, '') AS title, ? || turn_flags.id AS path,
			r.reason AS words, r.avoid, r.created_at AS at`+sealing.From("r.id", "c.id"), EventFlagged, EventFlagRevised, models.FlagPath(""))
	stances := policies.StanceChanges(tx, actor).Joins("JOIN description_versions v ON v.id = stance_changes.version_id").
		Select(`stance_changes.id, 'stance_' || stance_changes.kind, v.title, ? || v.description_id,
			stance_changes.wording, '', stance_changes.created_at`+sealing.From("stance_changes.id"), models.DescriptionPath(""))
	reports := policies.Reports(tx, actor).Where("reports.author_id = ?", actor.ID).Joins("JOIN report_revisions r ON r.report_id = reports.id").
		Select("r.id, CASE r.number WHEN 1 THEN ? ELSE ? END, r.title, ? || reports.id, '', '', r.created_at"+sealing.From("r.id"),
			EventReported, EventReportRevised, models.ReportPath(""))
	postscripts := policies.Reports(tx, actor).Where("reports.author_id = ?", actor.ID).
		Joins("JOIN postscripts f ON f.report_id = reports.id JOIN report_revisions r ON r.id = reports.revision_id").
		Select("f.id, ?, r.title, ? || reports.id, f.text, '', f.created_at"+sealing.From("f.id", "r.id"),
			EventFollowedUp, models.ReportPath(""))
	checkIns := sealing.InReach(policies.Conversations(tx, actor), "conversations").
		Joins("JOIN check_ins k ON k.conversation_id = conversations.id").
		Where("k.answer <> ''").
		Select("conversations.id, k.answer, title, ? || conversations.id, '', '', k.updated_at"+sealing.From("conversations.id"), models.ConversationPath(""))
	order := database.Order[Event]{Table: "events", Column: "at", Key: func(e Event) (time.Time, models.ID) { return e.At, e.ID }}
	events := tx.Table("(? UNION ALL ? UNION ALL ? UNION ALL ? UNION ALL ?) AS events", flags, stances, reports, postscripts, checkIns)
	return database.List(events, order, paging, func(rows []Event) ([]Event, error) { return nameAnswers(rows), nil })
}

// nameAnswers gives kinds to the answers to check-ins, which SQL cannot read where they are sealed.
func nameAnswers(events []Event) []Event {
	kinds := map[models.CheckInAnswer]EventKind{models.HappenedAgain: EventHappenedAgain, models.DidNotHappenAgain: EventDidNotHappen}
	for i, event := range events {
		events[i].Kind = cmp.Or(kinds[models.CheckInAnswer(event.Kind)], event.Kind)
	}
	return slices.DeleteFunc(events, func(e Event) bool { return e.Kind == EventKind(models.CheckInSkipped) })
}
