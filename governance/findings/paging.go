package findings

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"auditorium/models"
)

// Place is where an item stands in a list that is sorted by Rank and then by Key.
type Place struct {
	Rank int64
	Key  string
}

// Place is the finding's in a list with the newest first.
func (s *Summary) Place() Place { return Place{-s.PublishedAt.UnixMicro(), string(s.ID)} }

// Compare orders two places.
func (p Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Rank, other.Rank), cmp.Compare(p.Key, other.Key))
}

// PageOf pages a sorted list by key, so that a withdrawal between two requests makes neither skip nor repeat anything.
// It reads no further than the page needs. A nil keep keeps everything.
func PageOf[T any](items []T, paging models.Paging, place func(T) Place, keep func(T) bool) (page models.Page[T], err error) {
	if paging.After != "" {
		after, err := readPlace(paging.After)
		if err != nil {
			return page, err
		}
		start, found := slices.BinarySearchFunc(items, after, func(item T, p Place) int { return place(item).Compare(p) })
		if found {
			start++
		}
		items = items[start:]
	}
	for _, item := range items {
		if keep != nil && !keep(item) {
			continue
		}
		if len(page.Items) == paging.Size() {
			page.Next = place(page.Items[len(page.Items)-1]).cursor()
			break
		}
		page.Items = append(page.Items, item)
	}
	return page, nil
}

func (p Place) cursor() models.Cursor {
	return models.Cursor(base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%d %s", p.Rank, p.Key)))
}

func readPlace(cursor models.Cursor) (Place, error) {
	plain, decodeErr := base64.RawURLEncoding.DecodeString(string(cursor))
	digits, key, cut := strings.Cut(string(plain), " ")
	rank, parseErr := strconv.ParseInt(digits, 10, 64)
	if decodeErr != nil || !cut || parseErr != nil {
		return Place{}, models.Invalid("after", models.Msg("error.bad_cursor"))
	}
	return Place{rank, key}, nil
}
