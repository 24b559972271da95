package members_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"auditorium/audit/reports"
	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func filing(title string) reports.Filing {
	return reports.Filing{ReportContent: models.ReportContent{Title: title, System: "ChatGPT", Observation: "I never said so."}}
}

func TestAWriteInFlightIsRefusedOnceItsActorHasLostARight(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := New(t, dialect)
		s := start(t, c)
		departures := s.departures()
		write := func(change func(*database.Tx, models.ID) error) func(context.Context, models.Actor) error {
			return func(ctx context.Context, actor models.Actor) error {
				return c.DB.Write(ctx, func(tx *database.Tx) error { return change(tx, actor.ID) })
			}
		}
		for handle, loss := range map[string]struct {
			happen  func(context.Context, models.Actor) error
			refusal models.ErrorKind
		}{
			"erased":    {func(ctx context.Context, a models.Actor) error { return departures.Erase(ctx, a, a.Handle) }, models.KindUnauthenticated},
			"signedout": {s.Accounts.SignOut, models.KindUnauthenticated},
			"removed":   {write(func(tx *database.Tx, id models.ID) error { return members.Remove(tx, id, "vote") }), models.KindForbidden},
			"recalled":  {write(func(tx *database.Tx, id models.ID) error { return members.Recall(tx, id, "vote") }), models.KindForbidden},
			"suspended": {write(func(tx *database.Tx, id models.ID) error { return members.SetSuspended(tx, id, true) }), models.KindForbidden},
			"barred":    {write(func(tx *database.Tx, id models.ID) error { return members.SetAnonymousBars(tx, id, 1) }), models.KindForbidden},
		} {
			person := c.Moderator(handle)
			token := Must(database.Change(t.Context(), c.DB, func(tx *database.Tx) (string, error) { return accounts.Issue(tx, person.ID, models.LoginToken) }))(t)
			actor := Must(s.Accounts.Identify(t.Context(), models.LoginToken, token))(t)
			request := models.WithActor(t.Context(), actor)
			require.NoError(t, Err(s.reports.File(request, actor, filing("In time"))), handle)
			require.NoError(t, loss.happen(request, actor), handle)
			Refused(t, Err(s.reports.File(request, actor, filing("zqlateqz"))), loss.refusal)
		}
		assert.Empty(t, c.TablesHolding("zqlateqz"))
	})
}

func TestAnErasureThatIsCutShortShowsNothingAndIsFinishedLater(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := New(t, dialect)
		s, bea := start(t, c), c.Member("bea")
		departures := s.departures()
		public := s.report(bea, "zqleftqz", reports.Filing{Audience: models.AudiencePublic, Shareable: true})
		other := s.report(c.Founder, "Stays", reports.Filing{})
		crashed := true
		c.Write(func(tx *database.Tx) error {
			for range 7 {
				if err := tx.Create(&models.Conversation{ID: models.NewID(), MemberID: bea.ID, Title: "zqleftqz"}).Error; err != nil {
					return err
				}
			}
			return tx.Callback().Raw().Before("gorm:raw").Register("crash", func(query *gorm.DB) {
				if crashed && strings.HasPrefix(query.Statement.SQL.String(), "DELETE FROM conversations") {
					_ = query.AddError(errors.New("the power went"))
				}
			})
		})
		require.NoError(t, departures.Erase(t.Context(), bea.Actor(), "bea"))
		require.Subset(t, c.TablesHolding("zqleftqz"), []string{"zqleftqz in table conversations", "zqleftqz in table report_revisions"})
		assert.False(t, s.sees(c.Founder, public))

		crashed = false
		c.Settle()
		assert.Empty(t, dbtest.Traces(t, c.DB, "zqleftqz"))
		assert.True(t, s.sees(c.Founder, other))
	})
}

func TestAnErasureOfManyReportsShowsNoneOnceItHasAnswered(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := New(t, dialect)
		s, bea := start(t, c), c.Member("bea")
		departures := s.departures()
		first := Must(database.One[models.Report](c.Read().Where("id = ?", s.report(bea, "One of many", reports.Filing{Audience: models.AudiencePublic}))))(t)
		c.Write(func(tx *database.Tx) error {
			for range 450 {
				first.ID = models.NewID()
				if err := tx.Create(&first).Error; err != nil {
					return err
				}
			}
			return tx.Callback().Raw().Before("gorm:raw").Register("crash", func(query *gorm.DB) {
				if strings.HasPrefix(query.Statement.SQL.String(), "DELETE FROM reports") {
					_ = query.AddError(errors.New("the power went"))
				}
			})
		})
		version := Must(c.DB.PublicVersion(t.Context()))(t)
		require.NoError(t, departures.Erase(t.Context(), bea.Actor(), "bea"))
		assert.Equal(t, map[models.Audience]int{models.AudiencePrivate: 451}, Must(database.CountBy[models.Audience](c.Read().Table("reports"), "audience"))(t))
		assert.Greater(t, Must(c.DB.PublicVersion(t.Context()))(t), version, "cached pages are outdated")
	})
}

func TestWhatWasStoredAfterAnErasureIsSweptUp(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := New(t, dialect)
		s, bea := start(t, c), c.Member("bea")
		departures, stale := s.departures(), bea.Actor()
		require.NoError(t, departures.Erase(t.Context(), stale, "bea"))
		// With no actor in the context nothing is checked, as in the first release.
		late := Must(s.reports.File(t.Context(), stale, filing("zqlateqz")))(t).ID
		token := Must(database.Change(t.Context(), c.DB, func(tx *database.Tx) (string, error) { return accounts.Issue(tx, bea.ID, models.LoginToken) }))(t)
		require.True(t, s.sees(c.Founder, late))
		assert.False(t, Must(s.Accounts.Identify(t.Context(), models.LoginToken, token))(t).SignedIn())

		require.NoError(t, departures.FinishErasures(t.Context()))
		assert.Empty(t, c.TablesHolding("zqlateqz"))
		assert.Empty(t, c.TablesHolding(accounts.HashSecret(token)))
		jobs := Must(c.Jobs.Pending(t.Context()))(t)
		require.NoError(t, departures.FinishErasures(t.Context()))
		assert.Equal(t, jobs, Must(c.Jobs.Pending(t.Context()))(t), "with nothing left, the sweep writes nothing")
	})
}
