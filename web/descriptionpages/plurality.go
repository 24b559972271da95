package descriptionpages

import (
	"fmt"
	"slices"
	"strings"

	"auditorium/audit/stances"
	"auditorium/models"
)

// The drawing of how stances moved is this wide and high, and is stretched to fit.
const (
	riverWidth  = 600.0
	riverHeight = 100.0
)

// shares is in the order of models.StanceKinds.
func shares(p models.Plurality) []models.RoughShare {
	return []models.RoughShare{p.Adopt, p.Modify, p.Reject}
}

// fifths is the fifth of the whole in which a share lies, from 1 to 5.
func fifths(share models.RoughShare) int { return slices.Index(models.RoughShares(), share) + 1 }

// bank is the height at which the band of the given kind begins. Each share is drawn at the middle of its fifth.
func bank(p models.Plurality, kind int) float64 {
	var above, whole float64
	for i, share := range shares(p) {
		middle := float64(fifths(share)) - 0.5
		if whole += middle; i < kind {
			above += middle
		}
	}
	return riverHeight * above / whole
}

// band is the SVG path from a kind's bank down to the foot of the drawing; the next kind is drawn over it.
// Two snapshots at least are needed, each on a later day than the one before.
func band(snapshots []stances.Snapshot, kind int) string {
	first := snapshots[0]
	span := snapshots[len(snapshots)-1].Day.Sub(first.Day).Hours()
	x, y := 0.0, bank(first.Plurality, kind)
	var path strings.Builder
	fmt.Fprintf(&path, "M0 %.1f", y)
	for _, snapshot := range snapshots[1:] {
		nextX, nextY := riverWidth*snapshot.Day.Sub(first.Day).Hours()/span, bank(snapshot.Plurality, kind)
		midway := (x + nextX) / 2
		fmt.Fprintf(&path, "C%.1f %.1f %.1f %.1f %.1f %.1f", midway, y, midway, nextY, nextX, nextY)
		x, y = nextX, nextY
	}
	fmt.Fprintf(&path, "V%.0fH0Z", riverHeight)
	return path.String()
}
