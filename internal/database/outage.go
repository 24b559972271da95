package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"gorm.io/gorm"

	"auditorium/models"
)

// Result codes of SQLite's, and classes of PostgreSQL's SQLSTATE.
const (
	sqliteIOError = 10
	sqliteFull    = 13

	postgresConnection   = "08"
	postgresDiskFull     = "53100"
	postgresIntervention = "57P"
)

// explainOutages has every query's error pass through explainOutage.
func explainOutages(orm *gorm.DB) error {
	const name = "auditorium:outage"
	explain := func(db *gorm.DB) { db.Error = explainOutage(db.Error) }
	callbacks := orm.Callback()
	return errors.Join(
		callbacks.Query().Register(name, explain), callbacks.Row().Register(name, explain), callbacks.Raw().Register(name, explain),
		callbacks.Create().Register(name, explain), callbacks.Update().Register(name, explain), callbacks.Delete().Register(name, explain),
	)
}

// explainOutage turns a full disk or a lost server into a refusal that says so. The cause stays wrapped for the log.
func explainOutage(err error) error {
	if _, explained := errors.AsType[*models.Error](err); err == nil || explained || errors.Is(err, context.Canceled) {
		return err
	}
	switch {
	case diskFull(err):
		return fmt.Errorf("%w: %w", models.Unavailable(models.Msg("error.disk_full")), err)
	case disconnected(err):
		return fmt.Errorf("%w: %w", models.Unavailable(models.Msg("error.database_away")), err)
	}
	return err
}

func diskFull(err error) bool {
	type coded interface {
		error
		Code() int
	}
	if failure, ok := errors.AsType[coded](err); ok {
		primary := failure.Code() & 0xff
		return primary == sqliteFull || primary == sqliteIOError
	}
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == postgresDiskFull
}

func disconnected(err error) bool {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return strings.HasPrefix(failure.Code, postgresConnection) || strings.HasPrefix(failure.Code, postgresIntervention)
	}
	_, refused := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	return refused || broken || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF)
}
