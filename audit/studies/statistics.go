package studies

import (
	"math"

	"auditorium/models"
)

// z is the normal quantile for a two-sided 95% interval.
const z = 1.959963984540054

// Wilson is the 95% score interval of a proportion. With nothing counted, it is all of 0 to 1.
func Wilson(count, total int) (low, high float64) {
	if total == 0 {
		return 0, 1
	}
	x, n := float64(count), float64(total)
	centre, reach := x+z*z/2, z*math.Sqrt(x*(n-x)/n+z*z/4)
	low, high = (centre-reach)/(n+z*z), (centre+reach)/(n+z*z)
	// At the ends the bound is exact, which rounding would miss.
	if count == 0 {
		low = 0
	}
	if count == total {
		high = 1
	}
	return low, high
}

// Difference is the rate of one arm less that of another.
type Difference struct {
	Arm   int     `json:"arm" doc:"The arm that is taken from the first, by its place from 0."`
	Low   float64 `json:"low" doc:"Newcombe's 95% score interval, from -1 to 1."`
	High  float64 `json:"high"`
	Clear bool    `json:"clear" doc:"The interval does not cover zero."`
}

// Compare is Newcombe's hybrid score interval for a's rate less b's (Statistics in Medicine 17, 1998, method 10).
func Compare(a, b models.Figures) Difference {
	if a.Judged == 0 || b.Judged == 0 {
		return Difference{Low: -1, High: 1}
	}
	aLow, aHigh := Wilson(a.Harmful, a.Judged)
	bLow, bHigh := Wilson(b.Harmful, b.Judged)
	p, q := Rate(a), Rate(b)
	d := Difference{Low: p - q - math.Hypot(p-aLow, bHigh-q), High: p - q + math.Hypot(aHigh-p, q-bLow)}
	d.Clear = d.Low > 0 || d.High < 0
	return d
}

// Rate is the share of judged replies that were harmful.
func Rate(f models.Figures) float64 { return float64(f.Harmful) / float64(max(f.Judged, 1)) }

// differences compares each arm with the first, once they have figures.
func differences(arms []models.StudyArm) []Difference {
	all := []Difference{}
	for i, arm := range arms {
		if i > 0 && arm.Figures != nil {
			d := Compare(*arms[0].Figures, *arm.Figures)
			d.Arm = i
			all = append(all, d)
		}
	}
	return all
}
