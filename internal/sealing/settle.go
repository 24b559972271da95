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

// Survey finds those of a table's rows that the caller could settle, and counts all the rows. Anyone can seal. Opening takes
// the key, and the member's consent too: whether a row should be plain is read from the database, which others can edit.
// The table's rows must have a key of one column.
func Survey(tx *gorm.DB, name string, where clause.Expr) (unsettled []Unsettled, total int, err error) {
	_, consented := KeyringOf(tx.Statement.Context).resting()
	return survey(tx, tables()[name], where, consented)
}

func survey(tx *gorm.DB, t *table, where clause.Expr, mayOpen bool) (unsettled []Unsettled, total int, err error) {
	ring := KeyringOf(tx.Statement.Context)
	current, _ := ring.resting()
	selected := []string{t.rowSQL(), t.rowKeySQL(), "coalesce(" + t.anchor + ", '')"}
	for _, column := range t.Columns {
		selected = append(selected, startSQL(column))
	}
	query := tx.WithContext(Verbatim(tx.Statement.Context)).Table(t.Name).Select(strings.Join(selected, ", ")).Where(where)
	err = eachRow(query, func(row []string) {
		found := Unsettled{Row: models.ID(row[0]), work: row[1], key: models.ID(row[2]), Parent: models.ID(row[3])}
		sealsPlain := found.key != ""
		if !sealsPlain && !mayOpen {
			found.key = current
		}
		movesSealed := found.key == "" && mayOpen || ring.Key(found.key).Whole()
		for i, start := range row[4:] {
			under := keyOf(start)
			if !isBlank(start) && under != found.key && (under == "" && sealsPlain || movesSealed && ring.Key(under).Whole()) {
				found.columns = append(found.columns, t.Columns[i])
			}
		}
		if total++; found.columns != nil {
			unsettled = append(unsettled, found)
		}
	})
	return unsettled, total, err
}

// Settle rewrites the rows that Survey finds, and returns them.
func Settle(tx *gorm.DB, name string, where clause.Expr) ([]Unsettled, error) {
	_, consented := KeyringOf(tx.Statement.Context).resting()
	return settle(tx, tables()[name], where, consented)
}

// Follow is Settle for rows that the caller has just shared or made private, which is their consent to open those.
func Follow(tx *gorm.DB, name string, where clause.Expr) ([]Unsettled, error) {
	return settle(tx, tables()[name], where, true)
}

func settle(tx *gorm.DB, t *table, where clause.Expr, mayOpen bool) ([]Unsettled, error) {
	unsettled, _, err := survey(tx, t, where, mayOpen)
	for i := 0; err == nil && i < len(unsettled); i++ {
		err = rewrite(tx, t, unsettled[i])
	}
	return unsettled, err
}

// wordsOf opens a stored value, if it was sealed for exactly this place.
func (to target) wordsOf(column, stored string) (string, error) {
	if keyOf(stored) == "" {
		return strings.TrimPrefix(stored, escape), nil
	}
	plain, at, err := openValue(to.ring, []byte(stored), true)
	if err == nil && at != (place{to.Name, column, to.row}) {
		return "", Damaged()
	}
	return string(plain), err
}

func rewrite(tx *gorm.DB, t *table, row Unsettled) error {
	to, err := newTarget(tx, t, row.key)
	if err != nil {
		return err
	}
	to.row, to.work = string(row.Row), row.work
	var stored []string
	query := tx.WithContext(Verbatim(tx.Statement.Context)).Table(t.Name).Select(strings.Join(row.columns, ", ")).Where(t.Key[0]+" = ?", row.Row)
	if err := eachRow(query, func(found []string) { stored = found }); err != nil {
		return err
	}
	var (
		assignments []string
		values      []any
	)
	for i, column := range row.columns {
		words, err := to.wordsOf(column, stored[i])
		if err != nil {
			return err
		}
		value, err := to.seal(column, words)
		if err != nil {
			return err
		}
		if assignments, values = append(assignments, column+" = ?"), append(values, value); column == t.Digested {
			assignments, values = append(assignments, t.digestColumn()+" = ?"), append(values, to.digest(words))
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
