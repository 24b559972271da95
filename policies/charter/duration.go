package charter

import (
	"strings"
	"time"

	"auditorium/models"
)

// Duration is a length of time, written as Go writes one: "72h", "10m", "0s".
type Duration time.Duration

// Lengths that the defaults and bounds are made of.
const (
	Minute = Duration(time.Minute)
	Hour   = Duration(time.Hour)
	Day    = 24 * Hour
	Year   = 365 * Day
)

// usualLengths are those that the amendment form offers.
func usualLengths() []Duration {
	return []Duration{
		0, 10 * Minute, 20 * Minute, 30 * Minute, Hour, 2 * Hour, 6 * Hour, 12 * Hour,
		Day, 2 * Day, 3 * Day, 4 * Day, 5 * Day, 7 * Day, 10 * Day, 14 * Day, 21 * Day, 30 * Day, 60 * Day, 90 * Day, 180 * Day,
		Year, 2 * Year, 3 * Year, 4 * Year, 5 * Year, 10 * Year,
	}
}

// Std converts it for arithmetic on times.
func (d Duration) Std() time.Duration { return time.Duration(d) }

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// String leaves out zero minutes and seconds.
func (d Duration) String() string {
	text := d.Std().String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed%time.Second != 0 {
		return models.Invalid("charter", models.Msg("charter.error.duration", "value", string(text)))
	}
	*d = Duration(parsed)
	return nil
}

// Phrase says the length in the largest unit that divides it: "3 days".
func (d Duration) Phrase() models.Message {
	for _, unit := range []struct {
		length Duration
		key    models.Key
	}{{Year, "span.years"}, {Day, "span.days"}, {Hour, "span.hours"}, {Minute, "span.minutes"}} {
		if d != 0 && d%unit.length == 0 {
			return models.Msg(unit.key).Count(int(d / unit.length))
		}
	}
	return models.Msg("span.seconds").Count(int(d.Std() / time.Second))
}
