// Package stances keeps each member's private answers to descriptions, the variants that they offer, and the rough
// snapshots that are all that anyone else learns of them.
package stances

import (
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Service takes and reads stances.
type Service struct {
	DB           *database.DB
	Site         models.Site
	Policy       *policies.Policy
	Descriptions *descriptions.Service
}

// Stance is a member's answer, as they alone see it. Its words are their own copy.
type Stance struct {
	ID          models.ID         `json:"id"`
	URL         string            `json:"url"`
	Description models.ID         `json:"description"`
	Kind        models.StanceKind `json:"stance"`
	Version     int               `json:"version" doc:"The version whose words were copied."`
	Title       string            `json:"title"`
	Text        string            `json:"text"`
	Instead     string            `json:"instead"`
	Wording     string            `json:"wording,omitempty" doc:"With modify: the words that replace text and instead."`
	Variant     models.ID         `json:"variant,omitempty" doc:"The variant from which the wording was copied."`
	Backing     bool              `json:"backing"`
	Outdated    bool              `json:"outdated" doc:"A later version is in force. Take the stance again to agree to it."`
	UpdatedAt   time.Time         `json:"updated_at"`

	BackingDropped bool `json:"backing_dropped,omitempty" doc:"In the answer to a change: it took back your backing."`
}

// Allowance is how many backings a member has, and how many are placed.
type Allowance struct {
	Total  int `json:"total"`
	Placed int `json:"placed"`
}

// Left is how many backings can still be placed.
func (a Allowance) Left() int { return max(a.Total-a.Placed, 0) }

// Filter narrows a member's list of stances.
type Filter struct {
	Kind    models.StanceKind `query:"stance"`
	Backing bool              `query:"backing" doc:"Only those that hold a backing."`
}

// Get is the actor's stance on a description.
func (s *Service) Get(ctx context.Context, actor models.Actor, description models.ID) (Stance, error) {
	return s.get(s.DB.Read(ctx), actor, description)
}

func (s *Service) get(tx *database.Tx, actor models.Actor, description models.ID) (Stance, error) {
	row, err := find(tx, actor, description)
	if err != nil {
		return Stance{}, err
	}
	return database.Only(s.views(tx, actor, []models.Stance{row}))
}

// List is the actor's stances, the last changed first.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Stance], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Stance]{}, err
	}
	tx := s.DB.Read(ctx)
	query := policies.Stances(tx, actor).Where(&models.Stance{Kind: filter.Kind})
	if filter.Backing {
		query = query.Where("description_id IN (?)", descriptions.Held(tx, actor.ID).Select("description_id"))
	}
	order := database.Order[models.Stance]{
		Table: "stances", Column: "updated_at", Key: func(s models.Stance) (time.Time, models.ID) { return s.UpdatedAt, s.ID },
	}
	return database.List(query, order, paging, func(rows []models.Stance) ([]Stance, error) { return s.views(tx, actor, rows) })
}

// Backings is the actor's allowance of backings.
func (s *Service) Backings(ctx context.Context, actor models.Actor) (Allowance, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Allowance{}, err
	}
	tx := s.DB.Read(ctx)
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return Allowance{}, err
	}
	placed, err := database.Count(descriptions.Held(tx, actor.ID))
	return Allowance{Total: rules.Minority.Backings, Placed: placed}, err
}

func find(tx *database.Tx, actor models.Actor, description models.ID) (models.Stance, error) {
	return database.One[models.Stance](policies.Stances(tx, actor).Where("description_id = ?", description))
}

func (s *Service) views(tx *database.Tx, actor models.Actor, rows []models.Stance) ([]Stance, error) {
	var numbers []struct {
		ID              models.ID
		Copied, InForce int
		Backing         bool
	}
	err := tx.Table("stances").Where("stances.id IN ?", lists.Map(rows, func(s models.Stance) models.ID { return s.ID })).
		Joins("JOIN description_versions copied ON copied.id = stances.version_id").
		Joins("JOIN descriptions d ON d.id = stances.description_id JOIN description_versions ruling ON ruling.id = d.version_id").
		Select("stances.id, copied.number AS copied, ruling.number AS in_force, stances.version_id IN (?) AS backing",
			descriptions.Held(tx, actor.ID).Select("backings.version_id")).Scan(&numbers).Error
	views := make(map[models.ID]Stance, len(numbers))
	for _, n := range numbers {
		views[n.ID] = Stance{Version: n.Copied, Outdated: n.Copied < n.InForce, Backing: n.Backing}
	}
	return lists.Map(rows, func(row models.Stance) Stance {
		view := views[row.ID]
		view.ID, view.URL, view.Description = row.ID, s.Site.URL(models.DescriptionPath(row.DescriptionID)+"#stance"), row.DescriptionID
		view.Kind, view.Title, view.Text, view.Instead = row.Kind, row.Title, row.Text, row.Instead
		view.Wording, view.Variant, view.UpdatedAt = row.Wording, row.VariantID, row.UpdatedAt
		return view
	}), err
}
