package desk

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"auditorium/governance/findings"
	"auditorium/models"
)

// Column is what the table can be sorted by.
type Column string

// The columns. Unless reversed, the newest, the most severe and the most disputed come first, and words go from A to Z.
const (
	ByTitle     Column = "title"
	ByCommunity Column = "community"
	BySystem    Column = "system"
	BySeverity  Column = "severity"
	ByDissent   Column = "dissent"
	ByDate      Column = "date"
	ByState     Column = "state"
	ByOwner     Column = "owner"
	ByGroup     Column = "group"
)

// Columns lists every Column.
func Columns() []Column {
	return []Column{ByTitle, ByCommunity, BySystem, BySeverity, ByDissent, ByDate, ByState, ByOwner, ByGroup}
}

// OfTeam reports whether only members have the column.
func (c Column) OfTeam() bool { return c == ByState || c == ByOwner || c == ByGroup }

// sortedBytes is how much of a text counts in the order, and so goes into a cursor.
const sortedBytes = 48

type placed struct {
	*findings.Summary
	place findings.Place
}

// arrange filters by the team's work and sorts. Equal rows stand newest first.
func (q TableQuery) arrange(matching []*findings.Summary, work workByFinding) []placed {
	rows := make([]placed, 0, len(matching))
	for _, f := range matching {
		if noted := work.of(f.ID); q.passes(noted) {
			rank, text := q.Sort.value(f, noted)
			key := []byte(strings.ToLower(text))
			key = append(key[:min(len(key), sortedBytes)], 0)
			if q.Reverse {
				rank = -rank
				for i := range key {
					key[i] = ^key[i]
				}
			}
			if text == "" {
				key = []byte{0xff, 0xff} // Blanks stand last either way.
			}
			age := binary.BigEndian.AppendUint64(nil, ^uint64(max(f.PublishedAt.UnixMicro(), 0)))
			rows = append(rows, placed{f, findings.Place{Rank: rank, Key: hex.EncodeToString(key) + " " + hex.EncodeToString(age) + " " + string(f.ID)}})
		}
	}
	slices.SortFunc(rows, func(a, b placed) int { return a.place.Compare(b.place) })
	return rows
}

// value is the column's number or its text.
func (c Column) value(f *findings.Summary, work *Work) (rank int64, text string) {
	switch c {
	case ByTitle:
		return 0, f.Title
	case ByCommunity:
		return 0, f.Origin.Name
	case BySystem:
		for _, system := range f.Systems {
			text += system.Name + " "
		}
		return 0, text
	case BySeverity:
		return -int64(slices.Index(models.Severities(), f.Severity)), ""
	case ByDissent:
		return -int64(f.DissentCount), ""
	case ByState:
		return int64(slices.Index(WorkStates(), work.State)), ""
	case ByOwner:
		return 0, work.Owner.Handle
	case ByGroup:
		return 0, work.Group
	default:
		return f.Place().Rank, ""
	}
}
