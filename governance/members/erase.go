package members

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// erasureWait is how long Erase goes on deleting before it answers, and leaves the rest to a job.
	erasureWait  = 2 * time.Second
	hiddenAtOnce = 200
)

// Erase destroys the actor's account and all that they wrote, and has other servers told. They confirm by typing their handle.
// What stays is an id on the ledger, markers in other people's threads, and descriptions that have become the community's.
//
// Everything is out of sight before it answers. The tables that can be large are then emptied in batches, across a crash if need be.
func (s *Departures) Erase(ctx context.Context, actor models.Actor, confirm string) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	if accounts.HandleKey(confirm) != accounts.HandleKey(actor.Handle) {
		return models.Invalid("confirm", models.Msg("data.erase.error.confirm"))
	}
	err := s.hide(ctx, actor.ID, func(tx *database.Tx) error { return s.Jobs.Enqueue(tx, models.ScrubRemnants{}) })
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(models.WithoutActor(ctx), erasureWait)
	defer cancel()
	_ = s.deleteRest(ctx, actor.ID) // The job does whatever this does not, and logs what fails.
	return nil
}

// hide leaves nothing of the member's that anyone can see. It can be repeated. It takes one transaction, which alsoDo shares,
// unless they have more than hiddenAtOnce reports.
func (s *Departures) hide(ctx context.Context, member models.ID, alsoDo func(*database.Tx) error) error {
	more, err := database.Change(database.Bulk(ctx), s.DB, func(tx *database.Tx) (bool, error) {
		if err := s.eraseSmallTables(tx, member); err != nil {
			return false, err
		}
		if err := alsoDo(tx); err != nil {
			return false, err
		}
		return s.hideSome(tx, member)
	})
	if err != nil || !more {
		return err
	}
	return s.DB.InBatches(models.WithoutActor(ctx), func(tx *database.Tx) (bool, error) { return s.hideSome(tx, member) })
}

func (s *Departures) hideSome(tx *database.Tx, member models.ID) (more bool, _ error) {
	for _, table := range models.Holdings() {
		if table.Batch == 0 || table.Blank == "" {
			continue
		}
		if more, err := database.UpdateSome(tx, table.Name, table.Blank, hiddenAtOnce, "? AND "+table.Worded, owned(table, member)); err != nil || more {
			return more, err
		}
	}
	return false, s.Jobs.PublicChanged(tx, models.PublicChange{})
}

func (s *Departures) eraseSmallTables(tx *database.Tx, member models.ID) error {
	for _, leave := range []func(*database.Tx, models.ID) error{s.Descriptions.Leave, s.Reports.Leave, s.Responses.Leave} {
		if err := leave(tx, member); err != nil {
			return err
		}
	}
	for _, table := range models.Holdings() {
		if err := eraseRows(tx, table, member); err != nil {
			return fmt.Errorf("erase from %s: %w", table.Name, err)
		}
	}
	return nil
}

func eraseRows(tx *database.Tx, table models.Table, member models.ID) error {
	var assignments []string
	if table.Blank != "" {
		assignments = append(assignments, table.Blank)
	}
	switch {
	case table.Batch > 0:
		return nil
	case table.Erasure == models.EraseRows:
		return tx.Exec("DELETE FROM "+table.Name+" WHERE ?", owned(table, member)).Error
	case table.Erasure == models.EraseOwner:
		assignments = append(assignments, table.Owner+" = NULL")
	}
	if len(assignments) == 0 {
		return nil
	}
	return tx.Exec("UPDATE "+table.Name+" SET "+strings.Join(assignments, ", ")+" WHERE ?", owned(table, member)).Error
}

// deleteRest empties the tables that go in batches, children before their parents.
func (s *Departures) deleteRest(ctx context.Context, member models.ID) error {
	tables := slices.DeleteFunc(models.Holdings(), func(table models.Table) bool { return table.Batch == 0 })
	return s.DB.InBatches(ctx, func(tx *database.Tx) (bool, error) {
		table := tables[len(tables)-1]
		more, err := database.DeleteSome(tx, table.Name, table.Batch, "?", owned(table, member))
		if err != nil {
			return false, fmt.Errorf("erase from %s: %w", table.Name, err)
		}
		if !more {
			tables = tables[:len(tables)-1]
		}
		if len(tables) > 0 {
			return true, nil
		}
		return false, s.Jobs.PublicChanged(tx, models.PublicChange{}) // Findings now count the reports as gone.
	})
}

// FinishErasures removes whatever an erased account still holds: the rest of an erasure that was cut short, or what an
// earlier release stored for the account after it had gone.
func (s *Departures) FinishErasures(ctx context.Context) error {
	holders, err := erasedHolders(s.DB.Read(ctx))
	if err != nil {
		return err
	}
	for _, member := range holders {
		if err := s.hide(ctx, member, func(*database.Tx) error { return nil }); err != nil {
			return err
		}
		if err := s.deleteRest(ctx, member); err != nil {
			return err
		}
	}
	return nil
}

func erasedHolders(tx *database.Tx) ([]models.ID, error) {
	erased := tx.Model(&models.Member{}).Select("id").Where("state = ?", models.MemberErased)
	var holders []models.ID
	for _, table := range models.Holdings() {
		if table.Owner == "" || table.Erasure == models.EraseNothing || table.Erasure == models.EraseWithParent {
			continue
		}
		held := tx.Table(table.Name).Distinct().Where(table.Owner+" IN (?)", erased)
		if table.Erasure == models.EraseWords {
			held = held.Where("(" + table.Worded + ")")
		}
		found, err := database.Column[models.ID](held, table.Owner)
		if err != nil {
			return nil, fmt.Errorf("look through %s: %w", table.Name, err)
		}
		holders = append(holders, found...)
	}
	return slices.Compact(slices.Sorted(slices.Values(holders))), nil
}

// Scrub finishes erasures, and clears what deleted rows leave in files: images, copies made before migrations, and the write-ahead log.
func (s *Departures) Scrub(ctx context.Context, _ models.ScrubRemnants) error {
	return errors.Join(s.FinishErasures(ctx), s.Images.Collect(ctx), s.DB.DeleteCopies(), s.DB.EmptyLog(ctx))
}

// ForgetDeleted clears the write-ahead log of whatever else was deleted lately, such as text that a peer has withdrawn.
func (s *Departures) ForgetDeleted(ctx context.Context) error {
	if err := s.DB.EmptyLog(ctx); !errors.Is(err, database.ErrLogInUse) {
		return err
	}
	return nil // The next sweep has it.
}
