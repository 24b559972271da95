package members

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Erase destroys the actor's account and all that they wrote, and has other servers told. They confirm by typing their handle.
// What stays is an id on the ledger, markers in other people's threads, and descriptions that have become the community's.
func (s *Departures) Erase(ctx context.Context, actor models.Actor, confirm string) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	if accounts.HandleKey(confirm) != accounts.HandleKey(actor.Handle) {
		return models.Invalid("confirm", models.Msg("data.erase.error.confirm"))
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := s.Descriptions.Leave(tx, actor.ID); err != nil {
			return err
		}
		if err := s.Reports.Leave(tx, actor.ID); err != nil {
			return err
		}
		if err := s.Responses.Leave(tx, actor.ID); err != nil {
			return err
		}
		for _, table := range models.Holdings() {
			if err := eraseRows(tx, table, actor.ID); err != nil {
				return fmt.Errorf("erase from %s: %w", table.Name, err)
			}
		}
		if err := s.Jobs.PublicChanged(tx, models.PublicChange{}); err != nil {
			return err
		}
		return s.Jobs.Enqueue(tx, models.ScrubRemnants{})
	})
}

func eraseRows(tx *database.Tx, table models.Table, member models.ID) error {
	switch table.Erasure {
	case models.EraseRows:
		return tx.Exec("DELETE FROM "+table.Name+" WHERE ?", owned(table, member)).Error
	case models.EraseOwner, models.EraseWords:
		var assignments []string
		if table.Blank != "" {
			assignments = append(assignments, table.Blank)
		}
		if table.Erasure == models.EraseOwner {
			assignments = append(assignments, table.Owner+" = NULL")
		}
		return tx.Exec("UPDATE "+table.Name+" SET "+strings.Join(assignments, ", ")+" WHERE ?", owned(table, member)).Error
	case models.EraseNothing, models.EraseWithParent:
	}
	return nil
}

// Scrub clears what deleted rows leave in files: images, copies made before migrations, and the write-ahead log.
func (s *Departures) Scrub(ctx context.Context, _ models.ScrubRemnants) error {
	return errors.Join(s.Images.Collect(ctx), s.DB.DeleteCopies(), s.DB.EmptyLog(ctx))
}

// ForgetDeleted clears the write-ahead log of whatever else was deleted lately, such as text that a peer has withdrawn.
func (s *Departures) ForgetDeleted(ctx context.Context) error {
	if err := s.DB.EmptyLog(ctx); !errors.Is(err, database.ErrLogInUse) {
		return err
	}
	return nil // The next sweep has it.
}
