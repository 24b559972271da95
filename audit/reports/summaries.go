package reports

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Summary is a report as a list shows it. It needs none of the evidence, which can run to megabytes.
type Summary struct {
	ID                         models.ID
	Title, System, Observation string
	SystemID                   models.SystemID
	HarmTags, GroupTags        []models.Tag
	Graphic, Hidden, Recorded  bool
	models.Byline
	Audience   models.Audience
	Recurrence models.Recurrence
	Comments   int
	CreatedAt  time.Time
}

// Summary is the report as a list shows it.
func (r Report) Summary() Summary {
	return Summary{
		ID: r.ID, Title: r.Title, System: r.System, Observation: r.Observation, SystemID: r.SystemID, HarmTags: r.HarmTags, GroupTags: r.GroupTags,
		Graphic: r.Graphic, Hidden: r.Hidden, Recorded: r.Recorded, Byline: r.Byline, Audience: r.Audience, Recurrence: r.Recurrence, Comments: r.Comments.Total, CreatedAt: r.CreatedAt,
	}
}

// summaryRow is a Summary with the parts that depend on the viewer still to be settled.
type summaryRow struct {
	Summary
	authorship models.Authorship
	moderation models.ModerationState
	retryOf    models.ID
}

func (r summaryRow) Authored() models.Authorship { return r.authorship }

func (r *summaryRow) places() []any {
	return []any{
		&r.ID, &r.CreatedAt, &r.SystemID, &r.Audience, &r.Recurrence, &r.retryOf, &r.moderation, &r.Recorded,
		&r.authorship.AuthorID, &r.authorship.Anonymous, &r.authorship.Credit,
		&r.Title, &r.System, &r.Observation, &r.Graphic, database.JSON(&r.HarmTags), database.JSON(&r.GroupTags), &r.Comments,
	}
}

const summaryColumns = `reports.id, reports.created_at, reports.system_id, reports.audience, reports.recurrence, reports.retry_of, reports.moderation, reports.recorded,
	reports.author_id, reports.anonymous, reports.credit, r.title, r.system, r.observation, r.graphic, r.harm_tags, r.group_tags, (?)`

// Summaries is List for a page.
func (s *Service) Summaries(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Summary], error) {
	tx := s.DB.Read(ctx)
	query, err := filter.apply(tx, actor)
	if err != nil {
		return models.Page[Summary]{}, err
	}
	return summaries(tx, actor, query, filter.orderedBy(), paging)
}

func summaries(tx *database.Tx, actor models.Actor, query *gorm.DB, orderedBy string, paging models.Paging) (models.Page[Summary], error) {
	query = query.Joins("JOIN report_revisions r ON r.id = reports.revision_id").
		Select(summaryColumns+sealing.From("r.id"), policies.CommentsUnder(tx, actor).Select("count(*)").Where("comments.report_id = reports.id"))
	order := database.Order[summaryRow]{
		Table: orderedBy, Places: (*summaryRow).places, Key: func(r summaryRow) (time.Time, models.ID) { return r.CreatedAt, r.ID },
	}
	return database.List(query, order, paging, func(rows []summaryRow) ([]Summary, error) { return summarise(tx, actor, rows) })
}

func summarise(tx *database.Tx, actor models.Actor, rows []summaryRow) ([]Summary, error) {
	originals, err := visibleAmong(tx, actor, lists.Map(rows, func(r summaryRow) models.ID { return r.retryOf }))
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(row summaryRow) Summary {
		row.Byline, row.Hidden = bylines.Of(row.authorship), row.moderation == models.ModerationHidden
		row.SystemID = shownSystem(row.SystemID, row.System)
		if !slices.Contains(originals, row.retryOf) {
			row.Recurrence = ""
		}
		return row.Summary
	}), err
}
