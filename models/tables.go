package models

import "slices"

// Erasure is what erasing an account does to its rows in a table.
type Erasure string

// The possible Erasures.
const (
	// EraseNothing is for tables that hold nothing of any member's.
	EraseNothing Erasure = "nothing"
	// EraseRows deletes the rows.
	EraseRows Erasure = "rows"
	// EraseWithParent leaves it to the foreign key: the rows go when their parent does.
	EraseWithParent Erasure = "with_parent"
	// EraseOwner keeps the rows for other people's sake, without their owner and with Table.Blank applied.
	EraseOwner Erasure = "owner"
	// EraseWords applies Table.Blank and keeps the owner's id, for rows that the ledger ties to it anyway.
	EraseWords Erasure = "words"
)

// Table declares what export, erasure and backup do with one table. A test fails for a table that has no declaration.
type Table struct {
	Name string
	// Writer is the one package that writes it, apart from the generic erasure and restore. Every test holds it to that.
	Writer string
	// ColumnWriters gives single columns to another package, which then alone updates them.
	ColumnWriters map[string]string
	// Owner is the column that names the member whose row it is.
	Owner string
	// Parent and ParentKey find the owner through another table.
	Parent, ParentKey string

	// Export puts a member's rows in their export, less the Secret columns.
	Export bool
	Secret []string
	// ExportAs names the file in an export, where that was released under another name than the table has now.
	ExportAs string
	// Withheld is the SQL condition for rows that hold a copy of something quarantined, and so are not exported.
	Withheld string

	Erasure Erasure
	// Blank is the SQL assignment that takes a member's words out of a row that stays.
	Blank string
	// Worded is the SQL condition for a row of an EraseWords or Batch table that Blank has yet to be applied to.
	Worded string
	// Batch, for a table in which one member can have much, is how many rows to delete in a step after the erasure has
	// taken effect. Until then nobody else must see them: they are private, or Blank makes them so.
	Batch int

	// Transient tables are left out of backups.
	Transient bool

	// Second declares the part that another member has in the same rows.
	Second *Table
}

// Holdings is Tables with each Second as an entry of its own, for what works member by member.
func Holdings() []Table {
	tables := Tables()
	for _, table := range Tables() {
		if table.Second != nil {
			tables = append(tables, *table.Second)
		}
	}
	return tables
}

// quarantined is the condition that a column names a quarantined row of a table.
func quarantined(column, table string) string {
	return "EXISTS (SELECT 1 FROM " + table + " q WHERE q.id = " + column + " AND q.moderation = '" + string(ModerationQuarantined) + "')"
}

// Tables declares every table.
func Tables() []Table {
	return slices.Concat(
		communityTables(), reportingTables(), describingTables(), decidingTables(), publishingTables(),
		federatingTables(), workbenchTables(), conversingTables(), moderatingTables(), operatingTables(), lockTables(),
	)
}
