package sealing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gorm.io/gorm"

	"auditorium/models"
)

// table is a declaration with what follows from models.Tables.
type table struct {
	models.SealedTable
	// anchor is the column that leads to a row's owner, and owner is the SQL that follows it.
	anchor string
	owner  func(anchor string) string
}

var tables = sync.OnceValue(func() map[string]*table {
	all := map[string]models.Table{}
	for _, declared := range models.Tables() {
		all[declared.Name] = declared
	}
	sealed := map[string]*table{}
	for _, declared := range models.SealedTables() {
		t := &table{SealedTable: declared, anchor: anchorOf(all[declared.Name])}
		if t.Key == nil {
			t.Key = []string{"id"}
		}
		t.owner = func(anchor string) string { return ownerSQL(all, all[t.Name], anchor, t.While) }
		sealed[t.Name] = t
	}
	return sealed
})

func anchorOf(t models.Table) string { return t.Owner + t.ParentKey }

func ownerSQL(all map[string]models.Table, t models.Table, anchor, while string) string {
	if t.Owner != "" {
		return anchor
	}
	if while != "" {
		while = " AND " + while
	}
	parent := all[t.Parent]
	return "(SELECT " + ownerSQL(all, parent, parent.Name+"."+anchorOf(parent), "") + " FROM " + parent.Name + " WHERE " + parent.Name + ".id = " + anchor + while + ")"
}

// keySQL selects the id of the key that seals a member's new words, or an empty text if they are written plain.
func keySQL(member string) string {
	return "coalesce((SELECT k.id FROM member_keys k WHERE k.member_id = " + member +
		" AND k.state IN ('" + string(models.LockOn) + "', '" + string(models.LockSealing) + "')), '')"
}

// rowKeySQL is keySQL for each row of a query on the table.
func (t *table) rowKeySQL() string {
	key := keySQL(t.owner(t.Name + "." + t.anchor))
	if t.ByAudience {
		return "CASE " + t.Name + ".audience WHEN '" + string(models.AudiencePrivate) + "' THEN " + key + " ELSE '' END"
	}
	return key
}

// rowSQL selects what names a row, and then its work.
func (t *table) rowSQL() string {
	names, work := slices.Clone(t.Key), "''"
	for i, column := range names {
		names[i] = "CAST(" + t.Name + "." + column + " AS TEXT)"
	}
	if t.Work != "" {
		work = t.Name + "." + t.Work
	}
	return strings.Join(names, " || ',' || ") + ", " + work
}

func (t *table) digestColumn() string { return t.Digested + "_digest" }

// Seals reports whether a member's private words are being sealed.
func Seals(tx *gorm.DB, member models.ID) (bool, error) {
	id, err := keyFor(tx, "?", member)
	return id != "", err
}

// AliasOf is Alias for what is written for a member, who may not be the caller. It is nil unless their words are being sealed.
func AliasOf(tx *gorm.DB, member models.ID) (func(name string) string, error) {
	id, err := keyFor(tx, "?", member)
	if id == "" {
		return nil, err
	}
	return KeyringOf(tx.Statement.Context).Key(id).alias, err
}

func keyFor(tx *gorm.DB, ownerSQL string, anchor any) (id models.ID, err error) {
	err = tx.Raw("SELECT "+keySQL(ownerSQL), anchor).Scan(&id).Error
	return id, err
}

// InReach narrows a list to the rows that are under no shut key of the caller's. Each table is named as the query has it: "runs" or "runs r".
// While their current key is shut it leaves the query to be refused, which says more than an empty list would.
func InReach(query *gorm.DB, names ...string) *gorm.DB {
	if _, current := KeyringOf(query.Statement.Context).Shut(); current {
		return query
	}
	return WithoutShut(query, names...)
}

// WithoutShut is InReach for a list that has other things to show, whichever keys are shut.
func WithoutShut(query *gorm.DB, names ...string) *gorm.DB {
	shut, _ := KeyringOf(query.Statement.Context).Shut()
	for _, id := range shut {
		for _, named := range names {
			name, alias, _ := strings.Cut(named, " ")
			for _, column := range columnsOf(name) {
				query = query.Where(startSQL(cmp.Or(alias, name)+"."+column)+" <> ?", Stored(mark+string(id)))
			}
		}
	}
	return query
}

func columnsOf(name string) []string {
	if t := tables()[name]; t != nil {
		return t.Columns
	}
	return nil
}

// startSQL selects as much of a column as keyOf reads.
func startSQL(column string) string {
	return fmt.Sprintf("coalesce(substr(%s, 1, %d), '')", column, keyEnd)
}
