package responses

import (
	"context"
	"slices"
	"time"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Workroom is what one viewer may see and do about a finding's responses, beyond what the finding shows to everyone.
type Workroom struct {
	MayRespond  bool                `json:"may_respond"`
	MayFollowUp bool                `json:"may_follow_up" doc:"The caller may answer questions and retest fixes."`
	Mine        []models.ID         `json:"mine" doc:"The responses that the caller wrote."`
	Sent        []findings.Response `json:"sent" doc:"Responses sent from here to the community that published the finding."`
	Progress    []Progress          `json:"progress" doc:"What has become of each that was sent."`
	Held        []findings.Response `json:"held" doc:"For moderators: responses from other servers that wait."`
	Followups   []Followup          `json:"followups" doc:"For members: every answer and retest, those that do not travel included."`
	Attachable  []OwnReport         `json:"attachable" doc:"The caller's latest reports, while there is a fix to retest."`
}

// OwnReport is one that the viewer could attach to a retest.
type OwnReport struct {
	ID    models.ID `json:"id"`
	Title string    `json:"title"`
}

// Followup is an answer or a retest as members see it. Nothing says who wrote it, except to its author.
type Followup struct {
	ID        models.ID            `json:"id"`
	Response  models.ID            `json:"response"`
	Outcome   models.RetestOutcome `json:"outcome,omitempty"`
	Text      string               `json:"text"`
	Report    models.ID            `json:"report,omitempty"`
	Shareable bool                 `json:"shareable"`
	Hidden    bool                 `json:"hidden,omitempty" doc:"A moderator has hidden it from all but its author."`
	Mine      bool                 `json:"mine,omitempty"`
	CreatedAt time.Time            `json:"created_at"`
}

func viewFollowup(row models.Followup, viewer models.Actor) Followup {
	return Followup{
		ID: row.ID, Response: row.ResponseID, Outcome: row.Outcome, Text: row.Text, Report: row.ReportID, Shareable: row.Shareable,
		Hidden: row.Moderation != models.ModerationVisible, Mine: row.By(viewer), CreatedAt: row.CreatedAt,
	}
}

// Workroom is empty for a visitor.
func (s *Service) Workroom(ctx context.Context, actor models.Actor, id models.ID) (Workroom, error) {
	tx := s.DB.Read(ctx)
	finding, err := findings.Find(tx, id)
	if err != nil || !actor.SignedIn() {
		return Workroom{}, err
	}
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return Workroom{}, err
	}
	exchanges, err := findings.ReadExchanges(tx, rules.Retests, tx.Where("finding_id = ?", id))
	if err != nil {
		return Workroom{}, err
	}
	room := Workroom{
		MayRespond:  s.authorize(tx, actor, finding.Local()) == nil,
		MayFollowUp: finding.Local() && actor.IsMember() && !actor.Suspended,
	}
	for _, exchange := range exchanges {
		room.place(exchange, actor, finding.Local())
	}
	if room.MayFollowUp && slices.ContainsFunc(exchanges, func(e findings.Exchange) bool { return e.Public.Retests != nil }) {
		if room.Attachable, err = attachable(tx, actor); err != nil {
			return Workroom{}, err
		}
	}
	room.Followups, err = followups(tx, actor, id)
	return room, err
}

func (room *Workroom) place(exchange findings.Exchange, actor models.Actor, local bool) {
	if exchange.Public.Withdrawn {
		return
	}
	if exchange.Record.By(actor) {
		room.Mine = append(room.Mine, exchange.Record.ID)
	}
	switch {
	case exchange.Record.Held && actor.IsModerator():
		room.Held = append(room.Held, exchange.Public)
	case !local && (actor.IsMember() || exchange.Record.By(actor)):
		room.Sent, room.Progress = append(room.Sent, exchange.Public), append(room.Progress, progressOf(exchange.Record))
	}
}

func followups(tx *database.Tx, actor models.Actor, finding models.ID) ([]Followup, error) {
	query := policies.ForMembers(policies.Unmoderated(tx.Model(&models.Followup{}), "followups", actor), actor)
	rows, err := database.All[models.Followup](query.Where("finding_id = ?", finding).Order("created_at, id"))
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	attached := lists.Map(rows, func(row models.Followup) models.ID { return row.ReportID })
	readable, err := database.Column[models.ID](policies.Reports(tx, actor).Where("reports.id IN ?", attached), "reports.id")
	return lists.Map(rows, func(row models.Followup) Followup {
		if !slices.Contains(readable, row.ReportID) {
			row.ReportID = ""
		}
		return viewFollowup(row, actor)
	}), err
}

func attachable(tx *database.Tx, actor models.Actor) ([]OwnReport, error) {
	const latest = 20
	return database.All[OwnReport](policies.Reports(tx, actor).Select("reports.id, report_revisions.title"+sealing.From("report_revisions.id")).
		Joins("JOIN report_revisions ON report_revisions.id = reports.revision_id").
		Where("reports.author_id = ?", actor.ID).Order("reports.created_at DESC").Limit(latest))
}
