package reports

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

const (
	maxDrafts         = 200
	maxDraftMegabytes = 4
)

// Draft is a report that has not been filed.
type Draft struct {
	ID  models.ID `json:"id"`
	URL string    `json:"url"`
	Filing
	UpdatedAt time.Time `json:"updated_at"`
}

// SaveDraft keeps an unfinished report for its author alone; models.DraftPath opens it in the form. It replaces the draft
// that filing.Draft names, if that is still there. Nothing in it is checked until it is filed, so that nothing is lost.
func (s *Service) SaveDraft(ctx context.Context, actor models.Actor, filing Filing) (models.ID, error) {
	encoded, err := encodeDraft(filing)
	if err := cmp.Or(policies.RequireMember(actor), err); err != nil {
		return "", err
	}
	return database.Change(database.KeyedBy(ctx, actor.ID), s.DB, func(tx *database.Tx) (models.ID, error) { return storeDraft(tx, actor, filing, encoded) })
}

// KeepDraft is SaveDraft as a step of another transaction.
func KeepDraft(tx *database.Tx, actor models.Actor, filing Filing) (models.ID, error) {
	encoded, err := encodeDraft(filing)
	if err := cmp.Or(policies.RequireMember(actor), err); err != nil {
		return "", err
	}
	return storeDraft(tx, actor, filing, encoded)
}

// encodeDraft leaves out the draft's id, which is its row's.
func encodeDraft(filing Filing) (string, error) {
	filing.Draft = ""
	encoded, err := json.Marshal(filing)
	if len(encoded) > maxDraftMegabytes<<20 {
		return "", models.TooLarge(models.Msg("report.error.draft_too_large").Int("megabytes", maxDraftMegabytes))
	}
	return string(encoded), err
}

func storeDraft(tx *database.Tx, actor models.Actor, filing Filing, encoded string) (models.ID, error) {
	if err := checkDraftSeen(tx, actor, filing.Draft); err != nil {
		return "", err
	}
	draft, err := database.One[models.ReportDraft](policies.Drafts(tx, actor).Omit("filing").Where("id = ?", filing.Draft))
	if models.IsKind(err, models.KindNotFound) {
		draft, err = newDraft(tx, actor)
	}
	if err != nil {
		return "", err
	}
	draft.Filing, draft.ImageIDs = encoded, imageIDs(slices.Concat(filing.Evidence, filing.LeftOut))
	return draft.ID, tx.Save(&draft).Error
}

func newDraft(tx *database.Tx, actor models.Actor) (models.ReportDraft, error) {
	kept, err := database.Count(policies.Drafts(tx, actor))
	if err == nil && kept >= maxDrafts {
		err = models.Conflict(models.Msg("report.error.too_many_drafts").Int("limit", maxDrafts))
	}
	return models.ReportDraft{ID: models.NewID(), AuthorID: actor.ID}, err
}

// Draft is one of the actor's drafts.
func (s *Service) Draft(ctx context.Context, actor models.Actor, id models.ID) (Draft, error) {
	rows, err := database.All[models.ReportDraft](policies.Drafts(s.DB.Read(ctx), actor).Where("id = ?", id))
	if err := cmp.Or(policies.RequireAccount(actor), err); err != nil {
		return Draft{}, err
	}
	return database.Only(s.draftViews(rows))
}

// Drafts is the actor's drafts, the last touched first.
func (s *Service) Drafts(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Draft], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Draft]{}, err
	}
	order := database.Order[models.ReportDraft]{
		Table: "report_drafts", Column: "updated_at", Key: func(d models.ReportDraft) (time.Time, models.ID) { return d.UpdatedAt, d.ID },
	}
	tx := s.DB.Read(ctx)
	readable := sealing.InReach(policies.Drafts(tx, actor), "report_drafts")
	order.Sizes = func(ids []models.ID) *gorm.DB {
		return policies.Drafts(tx, actor).Select("id, octet_length(filing) AS size").Where("id IN ?", ids)
	}
	return database.List(readable.Omit("filing"), order, paging, func(rows []models.ReportDraft) ([]Draft, error) {
		ids := lists.Map(rows, func(d models.ReportDraft) models.ID { return d.ID })
		rows, err := database.All[models.ReportDraft](policies.Drafts(tx, actor).Where("id IN ?", ids).Order("updated_at DESC, id DESC"))
		if err != nil {
			return nil, err
		}
		return s.draftViews(rows)
	})
}

// DiscardDraft deletes one of the actor's drafts.
func (s *Service) DiscardDraft(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(database.KeyedBy(ctx, actor.ID), func(tx *database.Tx) error {
		return database.Affected(policies.Drafts(tx, actor).Where("id = ?", id).Delete(&models.ReportDraft{}))
	})
}

func (s *Service) draftViews(rows []models.ReportDraft) ([]Draft, error) {
	drafts := make([]Draft, len(rows))
	for i, row := range rows {
		drafts[i] = Draft{ID: row.ID, URL: s.Site.URL(models.DraftPath(row.ID)), UpdatedAt: row.UpdatedAt}
		if err := json.Unmarshal([]byte(row.Filing), &drafts[i].Filing); err != nil {
			return nil, err
		}
		drafts[i].Draft = row.ID
	}
	return drafts, nil
}
