package backup

import (
	"fmt"

	"auditorium/internal/database"
)

// inAnyOrder lets load insert rows before those that they refer to. Foreign keys are still checked before the commit.
func inAnyOrder(tx *database.Tx, load func() error) error {
	if tx.Dialect == database.SQLite {
		if err := tx.Exec("PRAGMA defer_foreign_keys = ON").Error; err != nil {
			return err
		}
		return load()
	}
	var keys []struct{ Owner, Name, Definition string }
	err := tx.Raw(`SELECT conrelid::regclass::text AS owner, quote_ident(conname) AS name, pg_get_constraintdef(oid) AS definition
		FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`).Scan(&keys).Error
	if err != nil {
		return err
	}
	for _, key := range keys {
		if err := tx.Exec(fmt.Sprintf("ALTER TABLE %s DROP CONSTRAINT %s", key.Owner, key.Name)).Error; err != nil {
			return err
		}
	}
	if err := load(); err != nil {
		return err
	}
	for _, key := range keys {
		if err := tx.Exec(fmt.Sprintf("ALTER TABLE %s ADD CONSTRAINT %s %s", key.Owner, key.Name, key.Definition)).Error; err != nil {
			return err
		}
	}
	return nil
}
