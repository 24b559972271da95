// Package dissent keeps the threads of disagreement that stand beside a description.
package dissent

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Service writes and reads dissent.
type Service struct {
	DB      *database.DB
	Jobs    *jobs.Queue
	Site    models.Site
	Policy  *policies.Policy
	Stances *stances.Service
}

// Dissent is one post of a thread, as one member may see it. One that is withdrawn or hidden keeps only its place.
type Dissent struct {
	ID             models.ID `json:"id"`
	URL            string    `json:"url"`
	Description    models.ID `json:"description"`
	Parent         models.ID `json:"parent,omitempty"`
	Version        int       `json:"version" doc:"The version of the description that it answers."`
	CarriedForward bool      `json:"carried_forward" doc:"A later version is in force, and this stands beside that one too."`
	Text           string    `json:"text"`
	models.Byline
	Shares    int        `json:"shares" doc:"How many other members said that they share it."`
	Shared    bool       `json:"shared" doc:"The caller is one of them."`
	Shareable bool       `json:"shareable"`
	Credit    bool       `json:"credit"`
	Withdrawn bool       `json:"withdrawn,omitempty"`
	Hidden    bool       `json:"hidden,omitempty" doc:"A moderator hid it for conduct."`
	CreatedAt time.Time  `json:"created_at"`
	EditedAt  *time.Time `json:"edited_at,omitempty"`
}

// Thread is a dissent with every reply under it, oldest first.
type Thread struct {
	Dissent
	Replies []Dissent
}

// Get is one post.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Dissent, error) {
	tx := s.DB.Read(ctx)
	row, err := Find(tx, actor, id)
	if err != nil {
		return Dissent{}, err
	}
	return database.Only(s.views(tx, actor, []models.Dissent{row}))
}

// List is a description's dissent with its replies, oldest first.
func (s *Service) List(ctx context.Context, actor models.Actor, description models.ID, paging models.Paging) (models.Page[Dissent], error) {
	tx := s.DB.Read(ctx)
	if err := descriptions.RequirePlace(tx, actor, description); err != nil {
		return models.Page[Dissent]{}, err
	}
	return database.List(tx.Where("description_id = ?", description), oldestFirst(), paging,
		func(rows []models.Dissent) ([]Dissent, error) { return s.views(tx, actor, rows) })
}

// Threads is List for a reader: it pages by dissent, and keeps each with its replies.
func (s *Service) Threads(ctx context.Context, actor models.Actor, description models.ID, paging models.Paging) (models.Page[Thread], error) {
	tx := s.DB.Read(ctx)
	if err := descriptions.RequirePlace(tx, actor, description); err != nil {
		return models.Page[Thread]{}, err
	}
	return database.List(tx.Where("description_id = ? AND parent_id IS NULL", description), oldestFirst(), paging,
		func(roots []models.Dissent) ([]Thread, error) {
			replies, err := database.All[models.Dissent](tx.Where("description_id = ? AND parent_id IS NOT NULL", description).Order("created_at, id"))
			if err != nil {
				return nil, err
			}
			posts, err := s.views(tx, actor, append(roots, replies...))
			return groupIntoThreads(posts), err
		})
}

// groupIntoThreads relies on each reply coming after what it answers, and drops those whose thread is on another page.
func groupIntoThreads(posts []Dissent) []Thread {
	var threads []Thread
	threadOf := map[models.ID]int{}
	for _, post := range posts {
		if post.Parent == "" {
			threadOf[post.ID], threads = len(threads), append(threads, Thread{Dissent: post})
		} else if i, shown := threadOf[post.Parent]; shown {
			threadOf[post.ID], threads[i].Replies = i, append(threads[i].Replies, post)
		}
	}
	return threads
}

func oldestFirst() database.Order[models.Dissent] {
	return database.Order[models.Dissent]{
		Table: "dissents", OldestFirst: true, Key: func(d models.Dissent) (time.Time, models.ID) { return d.CreatedAt, d.ID },
	}
}

// Find is the record of a dissent on a description that the actor may see.
func Find(tx *database.Tx, actor models.Actor, id models.ID) (models.Dissent, error) {
	return database.One[models.Dissent](tx.Where("id = ? AND description_id IN (?)", id, policies.DescriptionPlaces(tx, actor).Select("id")))
}

// views shows posts that are all on one description.
func (s *Service) views(tx *database.Tx, actor models.Actor, rows []models.Dissent) ([]Dissent, error) {
	description := rows[0].DescriptionID
	versions, err := database.Keyed(tx.Select("id", "number").Where("description_id = ?", description),
		func(v models.DescriptionVersion) models.ID { return v.ID })
	if err != nil {
		return nil, err
	}
	place, err := database.One[models.Description](tx.Where("id = ?", description))
	if err != nil {
		return nil, err
	}
	shares, err := database.CountBy[models.ID](sharesOn(tx, description), "dissent_id")
	if err != nil {
		return nil, err
	}
	own, err := database.CountBy[models.ID](sharesOn(tx, description).Where("member_id = ?", actor.ID), "dissent_id")
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(row models.Dissent) Dissent {
		view := Dissent{
			ID: row.ID, URL: s.Site.URL(models.DissentPath(description, row.ID)), Description: description,
			Parent: row.ParentID, Version: versions[row.VersionID].Number, CreatedAt: row.CreatedAt,
			Withdrawn: row.Withdrawn, Hidden: row.Moderation != models.ModerationVisible,
		}
		view.CarriedForward = view.Version < versions[place.VersionID].Number
		if !row.Withdrawn && policies.Readable(row.Moderation, row.Authorship, actor) {
			view.Text, view.Byline, view.Shareable, view.Credit = row.Text, bylines.Of(row.Authorship), row.Shareable, row.Credit
			view.Shares, view.Shared, view.EditedAt = shares[row.ID], own[row.ID] > 0, row.EditedAt
		}
		return view
	}), err
}
