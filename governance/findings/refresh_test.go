package findings_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func (s scene) reportsOf(count int) (linked []models.ID) {
	for n := range count {
		linked = append(linked, s.report(s.bea, "Report "+strconv.Itoa(n), consenting))
	}
	return linked
}

func (s scene) record(id models.ID) models.Finding {
	return Must(findings.Find(s.community.Read(), id))(s.t)
}

// afterComposing calls back each time that a finding's reports have been read through the handle's pool.
func afterComposing(t *testing.T, tx *database.Tx, call func()) {
	require.NoError(t, tx.Callback().Query().After("gorm:query").Register("composing", func(query *gorm.DB) {
		if strings.Contains(query.Statement.SQL.String(), "AND publishable") {
			call()
		}
	}))
}

func TestALargeFindingIsNeverComposedUnderTheWriteLock(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, composed := start(t, dialect), 0
		linked := s.reportsOf(51)
		s.community.Write(func(tx *database.Tx) error {
			afterComposing(t, tx, func() { composed++ })
			return nil
		})
		_, large := s.publish("Large", linked...)
		s.community.Settle()
		published := s.record(large)
		assert.Len(t, published.Contributions, 51)
		s.revise(s.bea, linked[50], reports.Patch{Shareable: new(false)})
		s.community.Write(func(tx *database.Tx) error { return s.Announce(tx, large) })
		s.community.Settle()
		assert.NotEqual(t, published.Digest, s.record(large).Digest)
		assert.NotNil(t, s.record(large).TakenBackAt)
		assert.Zero(t, composed)

		s.publish("Small", linked[:50]...)
		assert.Equal(t, 1, composed, "a small one is announced with its publication")
	})
}

// Consent goes, and comes back while the finding is being composed without it. Losing it once more must still be announced.
func TestAChangeDuringTheComposingHidesNoLaterOne(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		for _, size := range []int{2, 51} {
			s, ctx := start(t, dialect), t.Context()
			linked := s.reportsOf(size)
			_, id := s.publish("Finding", linked...)
			s.community.Settle()
			consent := func(given bool) { s.revise(s.bea, linked[0], reports.Patch{Shareable: &given}) }
			refresh := func() { require.NoError(t, s.Refresh(ctx, models.PublicChange{Finding: id})) }

			consent(false)
			meanwhile := true
			afterComposing(t, s.community.Read(), func() {
				if meanwhile {
					meanwhile = false
					consent(true)
					refresh()
				}
			})
			refresh()
			require.False(t, meanwhile)
			before := s.record(id)
			consent(false)
			refresh()
			assert.NotEqual(t, before.Digest, s.record(id).Digest, "%d reports", size)
			assert.Len(t, s.record(id).Contributions, size-1)
		}
	})
}

func TestOnlyOneReadingOfAFindingWritesItsPosts(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := start(t, dialect)
		_, id := s.publish("Finding")
		first := Must(findings.ReadPostingMark(s.community.Read(), id))(t)
		second := first
		step := func(mark *findings.PostingMark) bool {
			return Must(database.Change(t.Context(), s.DB, mark.TakeTurn))(t)
		}
		assert.True(t, step(&first))
		assert.False(t, step(&second))
		assert.True(t, step(&first))
		second = Must(findings.ReadPostingMark(s.community.Read(), id))(t)
		assert.True(t, step(&second))
		assert.False(t, step(&first))
	})
}
