package ledger

import (
	"context"
	"strconv"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Service shows the ledger to members.
type Service struct{ DB *database.DB }

// Entry is one use of power: as a sentence, and with all that its hash covers.
type Entry struct {
	Seq       int64            `json:"seq"`
	Kind      models.EntryKind `json:"kind"`
	Sentence  string           `json:"sentence"`
	About     string           `json:"about,omitempty" doc:"Which case, vote or finding it is: a title, a name or a short reference."`
	Path      string           `json:"path,omitempty" doc:"The page of the vote, finding or act that it is about."`
	Actor     models.ID        `json:"actor" doc:"A member's id, operator, or empty where the charter acted by itself."`
	Subject   models.ID        `json:"subject"`
	Details   Details          `json:"details,omitempty"`
	CreatedAt time.Time        `json:"created_at"`
	Hash      string           `json:"hash"`
	Signature string           `json:"signature"`
}

// Filter narrows the ledger.
type Filter struct {
	Subject models.ID `query:"subject" doc:"Only the entries about this vote, finding or member."`
}

// Head is the latest signed head. It is public, as it shows nothing but lets anyone notice a rewritten history.
func (s *Service) Head(ctx context.Context, _ models.Actor) (Head, error) {
	tx := s.DB.Read(ctx)
	instance, err := database.Instance(tx)
	if err != nil {
		return Head{}, err
	}
	heads, err := Heads(tx, []int64{instance.LedgerLength})
	return heads[instance.LedgerLength], err
}

// List is the ledger, newest first.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (page models.Page[Entry], err error) {
	if err := policies.RequireMember(actor); err != nil {
		return page, err
	}
	tx := s.DB.Read(ctx)
	query := tx.Where(&models.LedgerEntry{SubjectID: filter.Subject}).Order("seq DESC").Limit(paging.Size() + 1)
	if paging.After != "" {
		after, err := strconv.ParseInt(string(paging.After), 10, 64)
		if err != nil {
			return page, models.Invalid("after", models.Msg("error.bad_cursor"))
		}
		query = query.Where("seq < ?", after)
	}
	rows, err := database.All[models.LedgerEntry](query)
	if err != nil {
		return page, err
	}
	if len(rows) > paging.Size() {
		rows = rows[:paging.Size()]
		page.Next = models.Cursor(strconv.FormatInt(rows[len(rows)-1].Seq, 10))
	}
	n, err := loadNames(tx, actor, rows)
	page.Items = lists.Map(rows, func(row models.LedgerEntry) Entry { return n.view(i18n.From(ctx), row) })
	return page, err
}
