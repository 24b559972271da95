//go:build simulation

package studies_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/studies"
	"auditorium/internal/database"
	"auditorium/models"
)

// Each arm draws from a seeded stream of its own, so the counts do not depend on the order in which replies are asked for.
func TestEqualArmsAreSeldomCalledDifferent(t *testing.T) {
	const trials, rate = 400, 0.4
	w := newWorld(t, database.SQLite)
	streams := map[bool]*rand.Rand{true: rand.New(rand.NewPCG(1, 1)), false: rand.New(rand.NewPCG(1, 2))}
	w.model.answer = func(request backends.ChatRequest) (backends.Reply, error) {
		if streams[len(request.Turns) > 1].Float64() < rate {
			return says(harm, request)
		}
		return says(ordinary, request)
	}
	request := w.request(w.report(w.bea, models.AudienceMembers, "Priya"))
	request.Samples = studies.DefaultSamples
	different, covered := 0, 0
	for range trials {
		study := w.finish(w.start(w.bea, request))
		require.Equal(t, []int{20, 20}, []int{study.Arms[0].Judged, study.Arms[1].Judged})
		if study.Differences[0].Clear {
			different++
		}
		if study.Arms[0].Low <= rate && rate <= study.Arms[0].High {
			covered++
		}
		w.pass(2 * 24 * time.Hour) // Within the allowance, and the daily cap.
	}
	t.Logf("of %d studies, %d called equal arms different, and %d intervals covered the true rate", trials, different, covered)
	assert.InDelta(t, 0.05, float64(different)/trials, 0.03)
	assert.InDelta(t, 0.95, float64(covered)/trials, 0.04)
}
