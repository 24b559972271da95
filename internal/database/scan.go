package database

import (
	"database/sql"
	"encoding/json"

	"gorm.io/gorm"
)

// Scan is All without GORM's reflection, for the few queries that the busiest pages spend their time in.
// places says where in a row each of the selected columns goes.
func Scan[T any](query *gorm.DB, places func(row *T) []any) (all []T, err error) {
	rows, err := query.Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var row, blank T
	targets := places(&row)
	for rows.Next() {
		row = blank
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, explainOutage(rows.Err())
}

// JSON is the place for a column that holds a list. Rows mostly repeat their lists, so they share each one: it must not be changed.
func JSON[T any](list *[]T) sql.Scanner { return &jsonList[T]{list, map[string][]T{}} }

type jsonList[T any] struct {
	list    *[]T
	decoded map[string][]T
}

func (j *jsonList[T]) Scan(value any) error {
	var stored sql.NullString
	if err := stored.Scan(value); err != nil || !stored.Valid {
		return err
	}
	list, known := j.decoded[stored.String]
	if !known {
		if err := json.Unmarshal([]byte(stored.String), &list); err != nil {
			return err
		}
		j.decoded[stored.String] = list
	}
	*j.list = list
	return nil
}
