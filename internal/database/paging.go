package database

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/lists"
	"auditorium/internal/memory"
	"auditorium/models"
)

// Order sorts a list by a time column and then by id, and pages it by that key.
type Order[R any] struct {
	Table string
	// Column is created_at unless set.
	Column      string
	OldestFirst bool
	Key         func(R) (time.Time, models.ID)
	// Places, if set, has the rows read by Scan.
	Places func(*R) []any
	// Sizes, for rows whose views can be large, selects for some ids a column "id" and a column "size" in bytes. A page then
	// ends early once it holds pageBytes.
	Sizes func(ids []models.ID) *gorm.DB
}

const pageBytes = 8 << 20

// fitting is how many of the rows make a page, and holds the memory for them.
func (o Order[R]) fitting(rows []R) (int, error) {
	if o.Sizes == nil {
		return len(rows), nil
	}
	ids := lists.Map(rows, func(row R) models.ID { _, id := o.Key(row); return id })
	type sized struct {
		id   models.ID
		size int
	}
	query, sizes := o.Sizes(ids), map[models.ID]int{}
	found, err := Scan(query, func(s *sized) []any { return []any{&s.id, &s.size} })
	if err != nil {
		return 0, err
	}
	for _, row := range found {
		sizes[row.id] = row.size
	}
	count, total := 0, 0
	for ; count < len(ids) && total < pageBytes; count++ {
		total += sizes[ids[count]]
	}
	return count, memory.HoldStored(query.Statement.Context, total)
}

func (o Order[R]) read(query *gorm.DB) ([]R, error) {
	if o.Places != nil {
		return Scan(query, o.Places)
	}
	return All[R](query)
}

// List reads one page of the query, and turns its records into views all at once.
func List[R, V any](query *gorm.DB, order Order[R], paging models.Paging, view func([]R) ([]V, error)) (models.Page[V], error) {
	var page models.Page[V]
	column, comparison, direction := "created_at", "<", "DESC"
	if order.Column != "" {
		column = order.Column
	}
	if order.OldestFirst {
		comparison, direction = ">", "ASC"
	}
	if paging.After != "" {
		at, id, err := DecodeCursor(paging.After)
		if err != nil {
			return page, err
		}
		query = query.Where(fmt.Sprintf("(%[1]s.%[2]s, %[1]s.id) %[3]s (?, ?)", order.Table, column, comparison), at, id)
	}
	size := paging.Size()
	rows, err := order.read(query.Order(fmt.Sprintf("%[1]s.%[2]s %[3]s, %[1]s.id %[3]s", order.Table, column, direction)).Limit(size + 1))
	if err != nil || len(rows) == 0 {
		return page, err
	}
	if size, err = order.fitting(rows[:min(size, len(rows))]); err != nil {
		return page, err
	}
	if len(rows) > size {
		rows = rows[:size]
		page.Next = EncodeCursor(order.Key(rows[size-1]))
	}
	page.Items, err = view(rows)
	return page, err
}

// Each adapts a function of one record to List.
func Each[R, V any](view func(R) V) func([]R) ([]V, error) {
	return func(rows []R) ([]V, error) { return lists.Map(rows, view), nil }
}

// Only unwraps the result of viewing a single record.
func Only[V any](views []V, err error) (view V, _ error) {
	if err != nil {
		return view, err
	}
	if len(views) == 0 {
		return view, models.NotFound()
	}
	return views[0], nil
}

// EncodeCursor is the place in a list just after the row with this key.
func EncodeCursor(at time.Time, id models.ID) models.Cursor {
	return models.Cursor(base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%d %s", at.UnixMicro(), id)))
}

// DecodeCursor undoes EncodeCursor, and refuses what that did not make.
func DecodeCursor(cursor models.Cursor) (time.Time, models.ID, error) {
	plain, decodeErr := base64.RawURLEncoding.DecodeString(string(cursor))
	digits, id, cut := strings.Cut(string(plain), " ")
	micros, parseErr := strconv.ParseInt(digits, 10, 64)
	at := time.UnixMicro(micros).UTC()
	if decodeErr != nil || !cut || parseErr != nil || at.Year() < 1 || at.Year() > 9999 {
		return at, "", models.Invalid("after", models.Msg("error.bad_cursor"))
	}
	return at, models.ID(id), nil
}
