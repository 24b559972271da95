package ui

import (
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/i18n"
)

func TestRelativeTime(t *testing.T) {
	for distance, want := range map[time.Duration]string{
		-59 * time.Second:               "just now",
		-time.Minute:                    "1 minute ago",
		59*time.Minute + 45*time.Second: "in 1 hour",
		24*time.Hour - time.Second:      "in 1 day",
		36 * time.Hour:                  "in 36 hours",
		72*time.Hour - time.Second:      "in 3 days",
	} {
		assert.Equal(t, want, i18n.English().Print(relative(distance)))
	}
}

func TestTheClosestTabIsMarked(t *testing.T) {
	tabs := []Link{{URL: "/"}, {URL: "/me"}, {URL: "/me/tokens"}, {URL: "/me?view=old"}}
	for address, want := range map[string]int{"/": 0, "/me": 1, "/me/tokens/new": 2, "/me?view=old&after=x": 3, "/members": -1} {
		here, err := url.Parse(address)
		require.NoError(t, err)
		marked := markCurrent(WithVisit(t.Context(), Visit{URL: *here}), tabs)
		assert.Equal(t, want, slices.IndexFunc(marked, func(l Link) bool { return l.Current }), address)
	}
}

func TestHereKeepsFiltersAndDropsTheCursor(t *testing.T) {
	ctx := WithVisit(t.Context(), Visit{URL: url.URL{Path: "/reports", RawQuery: "tag=a&system=b&after=c"}})
	assert.Equal(t, "/reports?tag=x%26y", Here(ctx, "tag", "x&y", "system", ""))
}

func TestChartsOfNothingDivideByNothing(t *testing.T) {
	assert.Equal(t, []string{"0%", "25.00%"}, []string{percent(0, 0), percent(1, 4)})
	assert.Equal(t, []string{"heat-0", "heat-1", "heat-4"}, []string{heatClass(0, 0), heatClass(1, 100), heatClass(100, 100)})
}
