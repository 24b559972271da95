package database

import (
	"errors"

	"gorm.io/gorm"

	"auditorium/models"
)

// One is the query's first row, or models.NotFound.
func One[T any](query *gorm.DB) (T, error) {
	var row T
	err := query.Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return row, models.NotFound()
	}
	return row, err
}

// All is every row of the query.
func All[T any](query *gorm.DB) ([]T, error) {
	var rows []T
	err := query.Find(&rows).Error
	return rows, err
}

// Column is one column of every row of the query.
func Column[T any](query *gorm.DB, name string) ([]T, error) {
	var values []T
	err := query.Pluck(name, &values).Error
	return values, err
}

// Count is the number of rows in the query.
func Count(query *gorm.DB) (int, error) {
	var n int64
	err := query.Count(&n).Error
	return int(n), err
}

// Exists reports whether the query has a row.
func Exists(query *gorm.DB) (bool, error) {
	found, err := Scan(query.Select("1").Limit(1), func(one *int) []any { return []any{one} })
	return len(found) > 0, err
}

// Require is models.NotFound unless the query has a row.
func Require(query *gorm.DB) error {
	found, err := Exists(query)
	if err == nil && !found {
		return models.NotFound()
	}
	return err
}

// CountBy counts the query's rows for each value of a column.
func CountBy[K comparable](query *gorm.DB, column string) (map[K]int, error) {
	var groups []struct {
		Value K
		Total int
	}
	err := query.Select(column + " AS value, count(*) AS total").Group(column).Scan(&groups).Error
	counts := make(map[K]int, len(groups))
	for _, group := range groups {
		counts[group.Value] = group.Total
	}
	return counts, err
}

// Keyed is every row of the query, by a key of the caller's choice.
func Keyed[K comparable, T any](query *gorm.DB, key func(T) K) (map[K]T, error) {
	rows, err := All[T](query)
	keyed := make(map[K]T, len(rows))
	for _, row := range rows {
		keyed[key(row)] = row
	}
	return keyed, err
}

// Instance is the row that describes this server.
func Instance(tx *Tx) (models.Instance, error) { return One[models.Instance](tx.DB) }

// UpdateInstance sets one column of that row.
func UpdateInstance[V any](tx *Tx, column string, value V) error {
	return tx.Model(&models.Instance{ID: 1}).Update(column, value).Error
}

// Affected is models.NotFound for an update or a deletion that matched no row.
func Affected(result *gorm.DB) error {
	if result.Error == nil && result.RowsAffected == 0 {
		return models.NotFound()
	}
	return result.Error
}

// CreateAll inserts the rows, of which there may be none.
func CreateAll[T any](tx *Tx, rows []T) error {
	if len(rows) == 0 {
		return nil
	}
	return tx.Create(&rows).Error
}

// Any is SQL for whether a table has a row that meets a condition. Several in one SELECT spare a page the round trips for its empty parts.
func Any(table, condition string) string {
	return "EXISTS (SELECT 1 FROM " + table + " WHERE " + condition + ")"
}
