package sealing

import (
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/models"
)

// Unsettled is a row that is plain and should be sealed, or the other way round, or that is under a retired key.
type Unsettled struct {
	// Row is its key, and Parent that of its parent or its owner.
	Row, Parent models.ID

	work    string
	key     models.ID
	columns []string
}

// Survey finds those of a table's rows that the caller could settle, and counts all the rows. Anyone can seal;
// opening takes the key. The table's rows must have a key of one column.
func Survey(tx *gorm.DB, name string, where clause.Expr) (unsettled []Unsettled, total int, err error) {
	t, ring := tables()[name], KeyringOf(tx.Statement.Context)
	selected := []string{t.rowSQL(), t.rowKeySQL(), "coalesce(" + t.anchor + ", '')"}
	for _, column := range t.Columns {
		selected = append(selected, startSQL(column))
	}
	query := tx.WithContext(Verbatim(tx.Statement.Context)).Table(name).Select(strings.Join(selected, ", ")).Where(where)
	err = eachRow(query, func(row []string) {
		found := Unsettled{Row: models.ID(row[0]), work: row[1], key: models.ID(row[2]), Parent: models.ID(row[3])}
		for i, start := range row[4:] {
			if under := keyOf(start); !isBlank(start) && under != found.key && (under == "" || ring.Key(under).Whole()) {
				found.columns = append(found.columns, t.Columns[i])
			}
		}
		if total++; found.columns != nil {
			unsettled = append(unsettled, found)
		}
	})
	return unsettled, total, err
}

// Settle rewrites the rows that Survey finds, and returns them. Call it when something that a table's While reads has changed.
func Settle(tx *gorm.DB, name string, where clause.Expr) ([]Unsettled, error) {
	unsettled, _, err := Survey(tx, name, where)
	for i := 0; err == nil && i < len(unsettled); i++ {
		err = rewrite(tx, tables()[name], unsettled[i])
	}
	return unsettled, err
}

func rewrite(tx *gorm.DB, t *table, row Unsettled) error {
	to, err := newTarget(tx, t, row.key)
	if err != nil {
		return err
	}
	to.row, to.work = string(row.Row), row.work
	var words []string
	query := tx.Table(t.Name).Select(t.Key[0]+", "+strings.Join(row.columns, ", ")).Where(t.Key[0]+" = ?", row.Row)
	if err := eachRow(query, func(found []string) { words = found[1:] }); err != nil {
		return err
	}
	var (
		assignments []string
		values      []any
	)
	for i, column := range row.columns {
		value, err := to.seal(column, words[i])
		if err != nil {
			return err
		}
		if assignments, values = append(assignments, column+" = ?"), append(values, value); column == t.Digested {
			assignments, values = append(assignments, t.digestColumn()+" = ?"), append(values, to.digest(words[i]))
		}
	}
	return tx.Exec("UPDATE "+t.Name+" SET "+strings.Join(assignments, ", ")+" WHERE "+t.Key[0]+" = ?", append(values, row.Row)...).Error
}

// Among is the condition for some rows that Survey found.
func Among(name string, rows []Unsettled) clause.Expr {
	ids := make([]models.ID, len(rows))
	for i, row := range rows {
		ids[i] = row.Row
	}
	return gorm.Expr(tables()[name].Key[0]+" IN ?", ids)
}
