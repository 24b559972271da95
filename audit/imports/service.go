// Package imports takes in a chat export, lets its owner choose from it, and destroys the rest within the hour.
package imports

import (
	"context"
	"slices"
	"strings"
	"time"

	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// An export waits for timeToChoose, and then has timeToKeep more if a choice was made. With the sweep, that is under an hour.
const (
	timeToChoose = 50 * time.Minute
	timeToKeep   = 8 * time.Minute
	// SweepInterval is how often Expire must run.
	SweepInterval = time.Minute
)

// Service stages and reads exports.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Images *images.Service
	// Readers holds a token for each export that this process is reading. Its capacity bounds the memory that they take.
	Readers chan struct{}
}

// Import is how far one of the viewer's imports has come.
type Import struct {
	ID      models.ID          `json:"id"`
	URL     string             `json:"url"`
	State   models.ImportState `json:"state" enum:"receiving,reading,choosing,keeping,destroying,done,failed"`
	Percent int                `json:"percent" doc:"How much of the present step is done."`
	models.ImportTally
	Failure   string    `json:"failure,omitempty"`
	ExpiresAt time.Time `json:"expires_at" doc:"When the export, and this account of it, are destroyed."`
}

// Waiting reports whether the export is still on the server.
func (i Import) Waiting() bool { return i.State != models.ImportDone && i.State != models.ImportFailed }

// Entry is one conversation of a waiting export.
type Entry struct {
	Position  int       `json:"position"`
	Title     string    `json:"title"`
	System    string    `json:"system"`
	Turns     int       `json:"turns"`
	StartedAt time.Time `json:"started_at,omitzero"`
}

// Get is one of the actor's imports.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Import, error) {
	row, err := find(s.DB.Read(ctx), actor, id)
	return s.view(ctx, row), err
}

// List is the actor's imports. There is at most one, as each upload destroys the one before.
func (s *Service) List(ctx context.Context, actor models.Actor) ([]Import, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return nil, err
	}
	rows, err := database.All[models.Import](sealing.InReach(policies.Imports(s.DB.Read(ctx), actor), "imports"))
	return lists.Map(rows, func(row models.Import) Import { return s.view(ctx, row) }), err
}

// Entries lists the conversations of a waiting export whose titles hold the given words, newest first.
func (s *Service) Entries(ctx context.Context, actor models.Actor, id models.ID, words string, paging models.Paging) (models.Page[Entry], error) {
	tx := s.DB.Read(ctx)
	if _, err := find(tx, actor, id); err != nil {
		return models.Page[Entry]{}, err
	}
	order := database.Order[models.ImportEntry]{
		Table: "import_entries", Column: "started_at", Key: func(e models.ImportEntry) (time.Time, models.ID) { return e.StartedAt, e.ID },
	}
	query := tx.Where("import_id = ?", id)
	if words = strings.ToLower(strings.TrimSpace(words)); words != "" {
		matching, err := titledWith(tx, id, words, order, paging)
		if err != nil {
			return models.Page[Entry]{}, err
		}
		query = query.Where("id IN ?", matching)
	}
	return database.List(query, order, paging, database.Each(func(e models.ImportEntry) Entry {
		return Entry{Position: e.Position, Title: e.Title, System: e.System, Turns: e.Turns, StartedAt: e.StartedAt.UTC()}
	}))
}

// titledWith is the next entries whose titles hold some words, as many as fill a page and show whether another follows.
// It reads the titles itself, since SQL cannot where they are sealed.
func titledWith(tx *database.Tx, id models.ID, words string, order database.Order[models.ImportEntry], paging models.Paging) (found []models.ID, _ error) {
	wanted := paging.Size() + 1
	for paging.Limit = models.MaxPageSize; ; {
		page, err := database.List(tx.Where("import_id = ?", id), order, paging, database.Each(func(e models.ImportEntry) models.ImportEntry { return e }))
		for _, entry := range page.Items {
			if strings.Contains(strings.ToLower(entry.Title), words) {
				found = append(found, entry.ID)
			}
		}
		if paging.After = page.Next; err != nil || page.Next == "" || len(found) >= wanted {
			return found, err
		}
	}
}

// Choose keeps the chosen conversations, in the background, and then destroys the export.
func (s *Service) Choose(ctx context.Context, actor models.Actor, id models.ID, choice models.ImportChoice) (Import, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Import, error) {
		row, err := find(tx, actor, id)
		switch {
		case err != nil:
			return Import{}, err
		case row.State != models.ImportChoosing:
			return Import{}, models.Conflict(models.Msg("import.error.not_choosing"))
		case !choice.All && len(choice.Positions) == 0:
			return Import{}, models.Invalid("positions", models.Msg("import.error.none_chosen"))
		case slices.ContainsFunc(choice.Positions, func(position int) bool { return position < 0 || position >= row.Tally.Found }):
			return Import{}, models.Invalid("positions", models.Msg("import.error.unknown_position"))
		}
		row.State, row.Percent, row.Choice, row.ExpiresAt = models.ImportKeeping, 0, choice, row.ExpiresAt.Add(timeToKeep)
		if err := tx.Save(&row).Error; err != nil {
			return Import{}, err
		}
		return s.view(ctx, row), s.Jobs.Enqueue(tx, models.AdvanceImport{Import: id})
	})
}

// Discard destroys an export now.
func (s *Service) Discard(ctx context.Context, actor models.Actor, id models.ID) error {
	if _, err := find(s.DB.Read(ctx), actor, id); err != nil {
		return err
	}
	return s.destroy(ctx, id)
}

// Expire destroys every export whose time is up.
func (s *Service) Expire(ctx context.Context) error {
	return s.destroyWhere(ctx, "expires_at <= ?", s.DB.Now())
}

func find(tx *database.Tx, actor models.Actor, id models.ID) (models.Import, error) {
	return database.One[models.Import](policies.Imports(tx, actor).Where("id = ?", id))
}

func (s *Service) view(ctx context.Context, row models.Import) Import {
	return Import{
		ID: row.ID, URL: s.Site.URL(models.ImportPath(row.ID)), State: row.State, Percent: row.Percent,
		ImportTally: row.Tally, Failure: i18n.M(ctx, row.Failure), ExpiresAt: row.ExpiresAt,
	}
}
