package members

import (
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/audit/descriptions"
	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Departures exports and erases members' data, and keeps the charter's limit on how long reports are kept.
// It works from models.Tables, so a new table is exported and erased as soon as it is declared.
type Departures struct {
	DB           *database.DB
	Jobs         *jobs.Queue
	Policy       *policies.Policy
	Reports      *reports.Service
	Descriptions *descriptions.Service
	Responses    *responses.Service
	Images       *images.Service
}

// owned is the condition that a row of the table is the member's, through as many parents as it takes.
func owned(table models.Table, member models.ID) clause.Expr {
	if table.Owner != "" {
		return gorm.Expr(table.Owner+" = ?", member)
	}
	return underParent(table, owned(parentOf(table), member))
}

func parentOf(table models.Table) models.Table {
	tables := models.Tables()
	return tables[slices.IndexFunc(tables, func(t models.Table) bool { return t.Name == table.Parent })]
}

func underParent(table models.Table, condition clause.Expr) clause.Expr {
	return gorm.Expr(table.ParentKey+" IN (SELECT id FROM "+table.Parent+" WHERE ?)", condition)
}
