package sealing

import (
	"bytes"
	"context"
	"database/sql/driver"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A sealed value opens only in a row of results that shows it to be where it was sealed: under its column's name, beside its row's id.
// A query that joins or renames ends its columns with From instead.
const sourcesColumn = "sealed_rows"

// From is the last part of a SELECT that takes sealed columns from the rows with the given ids. Whoever reads it does not see it.
func From(ids ...string) string {
	return ", coalesce(" + strings.Join(ids, ", '') || ' ' || coalesce(") + ", '') AS " + sourcesColumn
}

// rows opens the sealed values among a query's results.
type rows struct {
	driverRows
	ring    *Keyring
	columns []string
	// whole has room for the hidden column, if there is one.
	whole []driver.Value
}

// driverRows is what both databases' drivers offer.
type driverRows interface {
	driver.RowsColumnTypeDatabaseTypeName
	ColumnTypeScanType(index int) reflect.Type
}

func opening(ctx context.Context, found driver.Rows, err error) (driver.Rows, error) {
	if err != nil || ctx.Value(verbatimKey{}) != nil {
		return found, err
	}
	r := &rows{driverRows: found.(driverRows), ring: KeyringOf(ctx), columns: found.Columns()}
	if last := len(r.columns) - 1; last > 0 && r.columns[last] == sourcesColumn {
		r.columns, r.whole = r.columns[:last], make([]driver.Value, last+1)
	}
	return r, nil
}

func (r *rows) Columns() []string { return r.columns }

func (r *rows) Next(values []driver.Value) (err error) {
	if r.whole == nil {
		err = r.driverRows.Next(values)
	} else {
		err = r.driverRows.Next(r.whole)
		copy(values, r.whole)
	}
	for i := 0; err == nil && i < len(values); i++ {
		switch stored := values[i].(type) {
		case string:
			if strings.HasPrefix(stored, mark) {
				var plain []byte
				plain, err = r.open(values, i, []byte(stored), true)
				values[i] = string(plain)
			}
		case []byte:
			if bytes.HasPrefix(stored, []byte(mark)) {
				values[i], err = r.open(values, i, stored, false)
			}
		}
	}
	return err
}

func (r *rows) open(values []driver.Value, i int, stored []byte, asText bool) ([]byte, error) {
	if plain, escaped := bytes.CutPrefix(stored, []byte(escape)); escaped {
		return plain, nil
	}
	plain, at, err := openValue(r.ring, stored, asText)
	if err != nil {
		return nil, err
	}
	if r.whole != nil && slices.Contains(strings.Fields(textOf(r.whole[len(r.columns)])), at.row) {
		return plain, nil
	}
	t, named := tables()[at.table], true
	text := func(column string) string {
		at := slices.Index(r.columns, column)
		if named = named && at >= 0; !named {
			return ""
		}
		return textOf(values[at])
	}
	var row string
	if t == nil || slices.Contains(r.columns, "id") {
		row = text("id")
	} else {
		row = t.rowName(text)
	}
	switch {
	case !named && r.whole == nil:
		return nil, fmt.Errorf("a query reads %s.%s without its row's id; select that too, or end with sealing.From", at.table, at.column)
	case row != at.row || r.columns[i] != at.column:
		return nil, Damaged()
	}
	return plain, nil
}
