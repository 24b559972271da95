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

// Std converts it for arithmetic on times.
func (d Duration) Std() time.Duration { return time.Duration(d) }

// MarshalText leaves out zero minutes and seconds.
func (d Duration) MarshalText() ([]byte, error) {
	text := d.Std().String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return []byte(text), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil {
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
