// Package dissent keeps the threads of disagreement that stand beside a description.
package dissent

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Service writes and reads dissent.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Policy *policies.Policy
}

// Dissent is one post of a thread, as one member may see it. One that is withdrawn or hidden keeps only its place.
type Dissent struct {
	ID          models.ID `json:"id"`
	URL         string    `json:"url"`
	Description models.ID `json:"description"`
	Parent      models.ID `json:"parent,omitempty"`
	Version     int       `json:"version" doc:"The version of the description that it answers."`
	Text        string    `json:"text"`
	models.Byline
	Shareable bool      `json:"shareable"`
	Credit    bool      `json:"credit"`
	Withdrawn bool      `json:"withdrawn,omitempty"`
	Hidden    bool      `json:"hidden,omitempty" doc:"A moderator hid it for conduct."`
	CreatedAt time.Time `json:"created_at"`
}

// List is a description's dissent with its replies, oldest first.
func (s *Service) List(ctx context.Context, actor models.Actor, description models.ID, paging models.Paging) (models.Page[Dissent], error) {
	tx := s.DB.Read(ctx)
	if _, err := descriptions.Find(tx, actor, description); err != nil {
		return models.Page[Dissent]{}, err
	}
	order := database.Order[models.Dissent]{
		Table: "dissents", OldestFirst: true, Key: func(d models.Dissent) (time.Time, models.ID) { return d.CreatedAt, d.ID },
	}
	return database.List(tx.Where("description_id = ?", description), order, paging,
		func(rows []models.Dissent) ([]Dissent, error) { return s.views(tx, actor, rows) })
}

// Find is the record of a dissent on a description that the actor may see.
func Find(tx *database.Tx, actor models.Actor, id models.ID) (models.Dissent, error) {
	return database.One[models.Dissent](tx.Where("id = ? AND description_id IN (?)", id, policies.Descriptions(tx, actor).Select("id")))
}

func (s *Service) views(tx *database.Tx, actor models.Actor, rows []models.Dissent) ([]Dissent, error) {
	answered := database.Map(rows, func(d models.Dissent) models.ID { return d.VersionID })
	versions, err := database.Keyed(tx.Select("id", "number").Where("id IN ?", answered), func(v models.DescriptionVersion) models.ID { return v.ID })
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return database.Map(rows, func(row models.Dissent) Dissent {
		view := Dissent{
			ID: row.ID, URL: s.Site.URL(models.DissentPath(row.DescriptionID, row.ID)), Description: row.DescriptionID,
			Parent: row.ParentID, Version: versions[row.VersionID].Number, CreatedAt: row.CreatedAt,
			Withdrawn: row.Withdrawn, Hidden: row.Moderation != models.ModerationVisible,
		}
		if !row.Withdrawn && policies.Readable(row.Moderation, row.Authorship, actor) {
			view.Text, view.Byline, view.Shareable, view.Credit = row.Text, bylines.Of(row.Authorship), row.Shareable, row.Credit
		}
		return view
	}), err
}
