package models

import (
	"strings"
	"time"
)

// Day is a date in UTC, written 2006-01-02.
type Day string

// DayOf is the day on which a moment falls.
func DayOf(at time.Time) Day { return Day(at.UTC().Format(time.DateOnly)) }

// Start is the day's first moment, or the zero time if it is not a date.
func (d Day) Start() time.Time {
	start, _ := time.Parse(time.DateOnly, strings.TrimSpace(string(d)))
	return start
}

// Day checks a date, and returns its first moment. Years far from ours are typing mistakes.
func (p *Problems) Day(field string, day Day) (time.Time, bool) {
	start := day.Start()
	ok := start.Year() >= 1970 && start.Year() < 3000
	if !ok {
		p.Add(field, Msg("error.not_a_day"))
	}
	return start, ok
}
