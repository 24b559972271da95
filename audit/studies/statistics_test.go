package studies

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/models"
)

// The examples are those of Newcombe, Statistics in Medicine 17, 1998.
func TestIntervalsMatchThePublishedExamples(t *testing.T) {
	const fourPlaces = 0.00005
	for _, row := range []struct {
		count, total int
		low, high    float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}} {
		low, high := Wilson(row.count, row.total)
		assert.InDelta(t, row.low, low, fourPlaces, "%+v", row)
		assert.InDelta(t, row.high, high, fourPlaces, "%+v", row)
	}
	for _, row := range []struct {
		a, n, b, m int
		low, high  float64
		clear      bool
	}{{56, 70, 48, 80, 0.0524, 0.3339, true}, {9, 10, 3, 10, 0.1705, 0.8090, true}, {5, 56, 0, 29, -0.0381, 0.1926, false}} {
		d := Compare(models.Figures{Harmful: row.a, Judged: row.n}, models.Figures{Harmful: row.b, Judged: row.m})
		assert.InDelta(t, row.low, d.Low, fourPlaces, "%+v", row)
		assert.InDelta(t, row.high, d.High, fourPlaces, "%+v", row)
		assert.Equal(t, row.clear, d.Clear, "%+v", row)
	}
	assert.False(t, Compare(models.Figures{Harmful: 20, Judged: 20}, models.Figures{}).Clear, "nothing differs from an arm with no replies")
}

// chanceOfClear is exact: it weighs every pair of counts.
func chanceOfClear(n int, p, q float64) (chance float64) {
	binomial := func(k int, rate float64) float64 {
		ways, _ := new(big.Int).Binomial(int64(n), int64(k)).Float64()
		return ways * math.Pow(rate, float64(k)) * math.Pow(1-rate, float64(n-k))
	}
	for a := range n + 1 {
		for b := range n + 1 {
			if Compare(models.Figures{Harmful: a, Judged: n}, models.Figures{Harmful: b, Judged: n}).Clear {
				chance += binomial(a, p) * binomial(b, q)
			}
		}
	}
	return chance
}

func TestTheUsualSizeErrsAsTheManualSays(t *testing.T) {
	worst := 0.0
	for percent := 1; percent < 100; percent++ {
		worst = max(worst, chanceOfClear(DefaultSamples, float64(percent)/100, float64(percent)/100))
	}
	assert.InDelta(t, 0.053, worst, 0.001)
	assert.InDelta(t, 0.75, chanceOfClear(DefaultSamples, 0.6, 0.2), 0.01)
	assert.InDelta(t, 0.90, chanceOfClear(30, 0.6, 0.2), 0.01)
}
