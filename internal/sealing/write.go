package sealing

import (
	"database/sql/driver"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/models"
)

// Install has GORM seal what it inserts into, or sets in, a declared column. Raw SQL may only empty such a column.
func Install(orm *gorm.DB) {
	orm.ClauseBuilders["VALUES"] = rewriting(sealInsert)
	orm.ClauseBuilders["SET"] = rewriting(sealUpdate)
}

func rewriting[E clause.Expression](rewrite func(*gorm.Statement, *table, E) (E, error)) clause.ClauseBuilder {
	return func(c clause.Clause, builder clause.Builder) {
		statement, _ := builder.(*gorm.Statement)
		if expression, ok := c.Expression.(E); ok && tables()[statement.Table] != nil {
			rewritten, err := rewrite(statement, tables()[statement.Table], expression)
			if statement.AddError(err) != nil {
				return
			}
			c.Expression = rewritten
		}
		c.Build(builder)
	}
}

// target is one row that is being written, and the key that it is sealed to, if any.
type target struct {
	*table
	row, work string
	key       Key
	ring      *Keyring
}

func newTarget(tx *gorm.DB, t *table, id models.ID) (target, error) {
	to := target{table: t, ring: KeyringOf(tx.Statement.Context)}
	if to.key = to.ring.Key(id); id == "" || to.key.id != "" {
		return to, nil
	}
	var row models.MemberKey
	err := tx.Select("id", "member_id", "public_key").Where("id = ?", id).Take(&row).Error
	to.key = Key{id: row.ID, member: row.MemberID, public: row.PublicKey}
	return to, err
}

// seal is a column's value as it is to be stored.
func (to target) seal(column string, value any) (any, error) {
	if to.key.id == "" || !slices.Contains(to.Columns, column) {
		return value, nil
	}
	value, err := driver.DefaultParameterConverter.ConvertValue(value)
	if err != nil {
		return nil, fmt.Errorf("seal %s.%s: %w", to.Name, column, err)
	}
	plain, isBytes := value.([]byte)
	if text, _ := value.(string); !isBytes {
		if isBlank(text) {
			return value, nil
		}
		plain = []byte(text)
	}
	wanted := keyName{key: to.key.id, use: forHistory}
	if column == to.Guidance {
		wanted.use = forGuidance
	} else if to.Work != "" {
		wanted.use, wanted.detail = forWork, to.work
	}
	name, aead, err := to.ring.sealer(to.key, wanted, to.Reread)
	if err != nil {
		return nil, err
	}
	return Stored(sealValue(aead, name, place{to.Name, column, to.row}, plain, !isBytes)), nil
}

func (to target) digest(value any) string { return to.ring.digest(to.key.id, textOf(value)) }

func textOf(value any) string {
	if plain, err := driver.DefaultParameterConverter.ConvertValue(value); err == nil && plain != nil {
		return fmt.Sprint(plain)
	}
	return ""
}

func sealInsert(statement *gorm.Statement, t *table, insert clause.Values) (clause.Values, error) {
	tx, targets := statement.Session(&gorm.Session{NewDB: true}), byAnchor{}
	index := func(name string) int {
		return slices.IndexFunc(insert.Columns, func(c clause.Column) bool { return c.Name == name })
	}
	sealed, digested := clause.Values{Columns: insert.Columns}, index(t.Digested)
	if digested >= 0 {
		sealed.Columns = append(slices.Clip(sealed.Columns), clause.Column{Name: t.digestColumn()})
	}
	for _, values := range insert.Values {
		text := func(column string) string {
			if i := index(column); i >= 0 {
				return textOf(values[i])
			}
			return ""
		}
		to, err := targets.of(tx, t, text)
		if err != nil {
			return insert, err
		}
		to.row, to.work = t.rowName(text), text(t.Work)
		row, err := to.sealRow(insert.Columns, values)
		if err != nil {
			return insert, err
		}
		if digested >= 0 {
			row = append(row, to.digest(values[digested]))
		}
		sealed.Values = append(sealed.Values, row)
	}
	return sealed, nil
}

// byAnchor spares the rows of one insertion from each looking for their owner's key.
type byAnchor map[string]target

func (known byAnchor) of(tx *gorm.DB, t *table, text func(column string) string) (target, error) {
	if t.ByAudience && text("audience") != string(models.AudiencePrivate) {
		return newTarget(tx, t, "")
	}
	anchor := text(t.anchor)
	if _, found := known[anchor]; found {
		return known[anchor], nil
	}
	id, err := keyFor(tx, t.owner("?"), anchor)
	if err == nil {
		known[anchor], err = newTarget(tx, t, id)
	}
	return known[anchor], err
}

func (to target) sealRow(columns []clause.Column, values []any) (row []any, err error) {
	row = make([]any, len(values))
	for i := 0; err == nil && i < len(values); i++ {
		row[i], err = to.seal(columns[i].Name, values[i])
	}
	return row, err
}

func (t *table) rowName(text func(column string) string) string {
	names := slices.Clone(t.Key)
	for i, column := range names {
		names[i] = text(column)
	}
	return strings.Join(names, ",")
}

func sealUpdate(statement *gorm.Statement, t *table, set clause.Set) (clause.Set, error) {
	to := target{table: t, ring: &Keyring{}}
	if slices.ContainsFunc(set, func(a clause.Assignment) bool { return slices.Contains(t.Columns, a.Column.Name) && a.Value != "" }) {
		var err error
		if to, err = updated(statement, t); err != nil {
			return set, err
		}
	}
	var sealed clause.Set
	for _, assignment := range set {
		value, err := to.seal(assignment.Column.Name, assignment.Value)
		if err != nil {
			return set, err
		}
		if sealed = append(sealed, clause.Assignment{Column: assignment.Column, Value: value}); assignment.Column.Name == t.Digested {
			sealed = append(sealed, clause.Assignment{Column: clause.Column{Name: t.digestColumn()}, Value: to.digest(assignment.Value)})
		}
	}
	return sealed, nil
}

// updated finds the row that an update is about to change.
func updated(statement *gorm.Statement, t *table) (target, error) {
	tx := statement.Session(&gorm.Session{NewDB: true})
	query := tx.Table(t.Name).Select(t.rowSQL() + ", " + t.rowKeySQL())
	if statement.Schema != nil {
		query = query.Model(reflect.New(statement.Schema.ModelType).Interface())
	}
	if where := statement.Clauses["WHERE"].Expression; where != nil {
		query = query.Clauses(where)
	}
	var found, sealed [][]string
	err := eachRow(query, func(row []string) {
		if found = append(found, row); row[2] != "" {
			sealed = append(sealed, row)
		}
	})
	if err != nil || len(sealed) == 0 {
		return target{table: t, ring: &Keyring{}}, err
	} else if len(found) > 1 {
		return target{}, fmt.Errorf("a sealed value belongs to one row, and this would set it in %d of %s", len(found), t.Name)
	}
	to, err := newTarget(tx, t, models.ID(sealed[0][2]))
	to.row, to.work = sealed[0][0], sealed[0][1]
	return to, err
}

// eachRow reads a query whose columns are all text.
func eachRow(query *gorm.DB, visit func([]string)) error {
	rows, err := query.Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	for err == nil && rows.Next() {
		row, places := make([]string, len(columns)), make([]any, len(columns))
		for i := range row {
			places[i] = &row[i]
		}
		if err = rows.Scan(places...); err == nil {
			visit(row)
		}
	}
	if err != nil {
		return err
	}
	return rows.Err()
}
