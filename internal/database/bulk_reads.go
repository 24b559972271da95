package database

import (
	"errors"

	"gorm.io/gorm"

	"auditorium/internal/memory"
)

// readInTurns has the queries of bulk work take turns, so that they leave a processor and a connection to small requests.
func readInTurns(orm *gorm.DB) error {
	inTurn := func(run func(*gorm.DB)) func(*gorm.DB) {
		return func(db *gorm.DB) {
			// A transaction must not wait, and a subquery is only built.
			if _, pooled := db.Statement.ConnPool.(*readPool); pooled && !db.DryRun && isBulk(db.Statement.Context) {
				defer memory.TakeTurn(db.Statement.Context)()
			}
			run(db)
		}
	}
	on := orm.Callback()
	return errors.Join(
		on.Query().Replace("gorm:query", inTurn(on.Query().Get("gorm:query"))),
		on.Row().Replace("gorm:row", inTurn(on.Row().Get("gorm:row"))),
	)
}
