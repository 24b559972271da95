package ledger

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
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
	Path      string           `json:"path,omitempty" doc:"The page of the vote or finding that it is about."`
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
	n, err := lookUp(tx, rows)
	page.Items = database.Map(rows, func(row models.LedgerEntry) Entry { return n.view(i18n.From(ctx), row) })
	return page, err
}

// names is what the ids in some entries stand for today.
type names struct{ handles, paths map[models.ID]string }

func lookUp(tx *database.Tx, rows []models.LedgerEntry) (n names, err error) {
	var ids []models.ID
	for _, row := range rows {
		ids = append(ids, row.ActorID, row.SubjectID)
		for _, value := range row.Details {
			ids = append(ids, models.ID(value))
		}
	}
	if n.handles, err = policies.Handles(tx, ids); err != nil {
		return n, err
	}
	n.paths = map[models.ID]string{}
	votes, err := database.Column[models.ID](tx.Model(&models.Proposal{}).Where("id IN ?", ids), "id")
	if err != nil {
		return n, err
	}
	for _, id := range votes {
		n.paths[id] = models.ProposalPath(id)
	}
	findings, err := database.Column[models.ID](policies.Findings(tx).Where("findings.id IN ?", ids), "findings.id")
	for _, id := range findings {
		n.paths[id] = models.FindingPath(id)
	}
	return n, err
}

func (n names) view(printer i18n.Printer, row models.LedgerEntry) Entry {
	sentence := models.Named("ledger.entry", row.Kind).Phrase("actor", n.of(row.ActorID)).Phrase("subject", n.of(row.SubjectID))
	path := n.paths[row.SubjectID]
	for _, name := range slices.Sorted(maps.Keys(row.Details)) {
		value := row.Details[name]
		// The catalogue has words for those details that are the values of an enum.
		phrase := models.Named("ledger.detail."+models.Key(name), value)
		if printer.Print(phrase) == i18n.MissingMark+string(phrase.Key)+i18n.MissingMark {
			phrase = n.of(models.ID(value))
		}
		if sentence = sentence.Phrase(name, phrase); path == "" {
			path = n.paths[models.ID(value)]
		}
	}
	return Entry{
		Seq: row.Seq, Kind: row.Kind, Sentence: printer.Print(sentence), Path: path, Actor: row.ActorID, Subject: row.SubjectID,
		Details: row.Details, CreatedAt: row.CreatedAt, Hash: row.Hash, Signature: row.Signature,
	}
}

// of names a member by their handle, and leaves any other value as it is.
func (n names) of(id models.ID) models.Message {
	switch handle, member := n.handles[id]; {
	case id == "":
		return models.Msg("ledger.the_community")
	case id == models.Operator:
		return models.Msg("ledger.the_operator")
	case !member:
		return models.Msg("ledger.as_it_is", "text", string(id))
	case handle == "":
		return models.Msg("ledger.someone_gone")
	default:
		return models.Msg("ledger.as_it_is", "text", handle)
	}
}
