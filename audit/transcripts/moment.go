package transcripts

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// moment is a time in any of the spellings that exports use. One that cannot be read is unknown, not an error.
type moment struct{ time.Time }

// Unix times above this are in milliseconds: as seconds they would lie past the year 5000.
const millisecondsFrom = 1e11

func (m *moment) UnmarshalJSON(raw []byte) error {
	m.read(strings.Trim(string(raw), `"`))
	return nil
}

func (m *moment) read(text string) {
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		if number < millisecondsFrom {
			number *= 1000
		}
		if number > 0 && number < 1000*millisecondsFrom {
			m.Time = time.UnixMilli(int64(math.Round(number))).UTC()
		}
		return
	}
	// Databases and scripts write a space for the T, and leave the colon out of the offset.
	// Copilot and SillyTavern name no zone, and their times are taken as UTC.
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "January 2, 2006 3:04pm"} {
		if parsed, err := time.Parse(strings.Replace(layout, " ", "T", 1), strings.Replace(text, " ", "T", 1)); err == nil && parsed.Year() > 1 && parsed.Year() < 9999 {
			m.Time = parsed.UTC()
		}
	}
}

var (
	// activityTime matches the line that holds a date and a time in Google's activity pages, in any language.
	activityTime = regexp.MustCompile(`^.{0,30}\d{4}.{0,20}\d[:.]\d\d[:.]\d\d.{0,8} (?:[A-Z]{2,5}|(?:GMT|UTC)[+−-][\d:]{1,5})$`)
	zoneOffset   = regexp.MustCompile(`^(?:GMT|UTC)([+−-])(\d\d?)(?::?(\d\d))?$`)
)

// parseActivityTime reads an English date. Any other, or one in a zone whose name is ambiguous, is left unknown.
func parseActivityTime(text string) time.Time {
	space := strings.LastIndexByte(text, ' ')
	offset, known := offsetOf(text[space+1:])
	if !known {
		return time.Time{}
	}
	for _, layout := range []string{"Jan 2, 2006, 3:04:05 PM", "2 Jan 2006, 15:04:05"} {
		if local, err := time.Parse(layout, strings.Replace(text[:space], "Sept ", "Sep ", 1)); err == nil && local.Year() > 1 && local.Year() < 9999 {
			return local.Add(-offset)
		}
	}
	return time.Time{}
}

// offsetOf stands in for the time package, which takes a zone that it does not know for UTC.
func offsetOf(zone string) (offset time.Duration, known bool) {
	if match := zoneOffset.FindStringSubmatch(zone); match != nil {
		hours, _ := strconv.Atoi(match[2])
		minutes, _ := strconv.Atoi(match[3]) // Zero when absent.
		offset = time.Duration(hours)*time.Hour + time.Duration(minutes)*time.Minute
		if match[1] != "+" {
			offset = -offset
		}
		return offset, true
	}
	// CST, IST and BST each name several zones, and so are absent.
	hours, known := map[string]int{
		"UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "WAT": 1, "CEST": 2, "EET": 2, "SAST": 2, "EEST": 3, "EAT": 3,
		"MSK": 3, "PKT": 5, "WIB": 7, "HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11,
		"NZST": 12, "NZDT": 13, "BRT": -3, "EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
		"AKDT": -8, "AKST": -9, "HST": -10,
	}[zone]
	return time.Duration(hours) * time.Hour, known
}
