package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"gorm.io/gorm"
)

// packAbove is how many parameters a statement may have before its lists are packed.
const packAbove = 500

// packLongLists lets "IN ?" take a list of any length. GORM makes a parameter of each item, and
// SQLite takes 32,766 at most and PostgreSQL 65,535, so a statement with many has each list sent as one.
func packLongLists(orm *gorm.DB, dialect Dialect) error {
	packed := func(run func(*gorm.DB)) func(*gorm.DB) {
		return func(db *gorm.DB) {
			conn := db.Statement.ConnPool
			db.Statement.ConnPool = packer{conn, dialect}
			run(db)
			db.Statement.ConnPool = conn
		}
	}
	on := orm.Callback()
	return errors.Join(
		on.Query().Replace("gorm:query", packed(on.Query().Get("gorm:query"))),
		on.Row().Replace("gorm:row", packed(on.Row().Get("gorm:row"))),
		on.Raw().Replace("gorm:raw", packed(on.Raw().Get("gorm:raw"))),
		on.Update().Replace("gorm:update", packed(on.Update().Get("gorm:update"))),
		on.Delete().Replace("gorm:delete", packed(on.Delete().Get("gorm:delete"))),
	)
}

type packer struct {
	gorm.ConnPool
	dialect Dialect
}

func (p packer) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	query, args = p.pack(query, args)
	return p.ConnPool.ExecContext(ctx, query, args...)
}

func (p packer) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	query, args = p.pack(query, args)
	return p.ConnPool.QueryContext(ctx, query, args...)
}

func (p packer) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	query, args = p.pack(query, args)
	return p.ConnPool.QueryRowContext(ctx, query, args...)
}

// parameters matches a quoted string, a list of parameters, or one alone. GORM writes them in the order of their values.
var parameters = regexp.MustCompile(`'[^']*'|\b(?:NOT )?IN \([?$][?$,\d]*\)|\?|\$\d+`)

func (p packer) pack(query string, args []any) (string, []any) {
	if len(args) <= packAbove {
		return query, args
	}
	var kept []any
	keep := func(value any) string {
		if kept = append(kept, value); p.dialect == SQLite {
			return "?"
		}
		return "$" + strconv.Itoa(len(kept))
	}
	query = parameters.ReplaceAllStringFunc(query, func(found string) string {
		count := strings.Count(found, "?") + strings.Count(found, "$")
		if found[0] == '\'' || count > len(args) {
			return found
		}
		values := args[:count]
		args = args[count:]
		operator, _, isList := strings.Cut(found, " (")
		switch {
		case !isList:
			return keep(values[0])
		case p.dialect == SQLite:
			return operator + " (SELECT value FROM json_each(" + keep(jsonArray(values)) + "))"
		case operator == "IN":
			return "= ANY(" + keep(values) + ")"
		default:
			return "<> ALL(" + keep(values) + ")"
		}
	})
	return query, kept
}

// jsonArray is a list as SQLite takes it.
type jsonArray []any

// Value implements driver.Valuer. It refuses times and bytes, which as JSON would match nothing.
func (a jsonArray) Value() (driver.Value, error) {
	plain := make([]any, len(a))
	for i, item := range a {
		value, err := driver.DefaultParameterConverter.ConvertValue(item)
		if err != nil {
			return nil, err
		}
		switch value.(type) {
		case nil, string, int64, float64, bool:
			plain[i] = value
		default:
			return nil, errors.New("a long list in a query may hold only text and numbers")
		}
	}
	encoded, err := json.Marshal(plain)
	return string(encoded), err
}
