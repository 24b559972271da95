// Package chartertest draws charters for property tests.
package chartertest

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/policies/charter"
)

// ForSeeds runs a property once for each of so many seeds. A failure names its seed, and repeats under it.
func ForSeeds(t *testing.T, seeds uint64, property func(t *testing.T, random *rand.Rand)) {
	t.Helper()
	for seed := range seeds {
		t.Run("seed "+strconv.FormatUint(seed, 10), func(t *testing.T) { property(t, rand.New(rand.NewPCG(seed, 1))) })
	}
}

// Pick is one of the choices.
func Pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// Amendment is a valid patch that redraws about the given share of a charter's settings, favouring their extremes.
// It follows charter.Settings, so a new setting is drawn without a change here.
func Amendment(t testing.TB, random *rand.Rand, base charter.Charter, share float64) (json.RawMessage, charter.Charter) {
	t.Helper()
	for range 1000 {
		answers := map[string][]string{}
		for _, setting := range base.Settings() {
			if answers[setting.Path.Field()] = setting.Values; random.Float64() < share {
				answers[setting.Path.Field()] = draw(random, setting)
			}
		}
		patch, err := base.Patch(func(field string) []string { return answers[field] })
		require.NoError(t, err)
		// Settings that are each within bounds can still contradict each other.
		if amended, err := base.Amend(patch); err == nil && string(patch) != "{}" {
			return patch, amended
		}
	}
	require.FailNow(t, "no valid amendment was drawn: does draw know the form of each setting?")
	return nil, base
}

func draw(random *rand.Rand, setting charter.Setting) []string {
	options := setting.Options
	if setting.Path == "about.language" {
		return []string{Pick(random, "", "es", "pt-BR")}
	}
	if setting.Path == "about.contact" {
		return []string{Pick(random, "", "hello@example.org", "https://example.org/write")}
	}
	switch setting.Input {
	case charter.InputLine, charter.InputProse:
		return []string{Pick(random, "Plain words", `<b>&"{count}'`, "مجتمعنا", "我们的社区")}
	case charter.InputLinks:
		return []string{Pick(random, "", "A helpline tel:+15550100", "A help page https://help.example/a\nWrite mailto:help@example.org")}
	case charter.InputNumber:
		return []string{strconv.Itoa(Pick(random, setting.Least, setting.Most, setting.Least+random.IntN(3)))}
	case charter.InputMany:
		var ticked []string
		for _, option := range options {
			if random.IntN(2) == 0 {
				ticked = append(ticked, option.Value)
			}
		}
		return ticked
	default:
		return []string{Pick(random, options[0], options[len(options)-1], Pick(random, options...)).Value}
	}
}
