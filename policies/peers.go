package policies

import "gorm.io/gorm"

// Unblocked narrows a query to the rows whose remote actor, in the given column, is not on a blocked server.
func Unblocked(query *gorm.DB, column string) *gorm.DB {
	return query.Where("NOT EXISTS (SELECT 1 FROM remote_actors barred WHERE barred.iri = " + column + " AND barred.blocked)")
}
