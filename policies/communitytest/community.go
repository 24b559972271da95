// Package communitytest gives a service's own tests a community to act in: a real database, a charter, members and a job queue.
// It builds no service, so that every folder may use it. A test builds the few that it needs from the Community's fields.
package communitytest

import (
	"encoding/json"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Community lasts until its test ends.
type Community struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Policy *policies.Policy
	Clock  *clock.Clock
	Log    *slog.Logger
	Site   models.Site
	// Founder is "ada", the first moderator.
	Founder Person
	// Touch does nothing until a test that has findings sets it to findings.Touch.
	Touch jobs.Toucher

	t           testing.TB
	jobsRunning bool
}

// New is a community under the default charter, with each JSON merge patch applied in turn.
func New(t testing.TB, dialect database.Dialect, charterPatches ...string) *Community {
	t.Helper()
	rules := charter.Default("Test Commons")
	for _, patch := range charterPatches {
		var err error
		rules, err = rules.Amend(json.RawMessage(patch))
		require.NoError(t, err)
	}
	return Under(t, dialect, rules)
}

// Under is a community under the given charter.
func Under(t testing.TB, dialect database.Dialect, rules charter.Charter) *Community {
	t.Helper()
	c := Unfounded(t, dialect)
	c.Write(func(tx *database.Tx) error {
		founded := models.Instance{Handle: "commons", URL: c.Site, SetUpAt: &tx.Now}
		if err := tx.Model(&models.Instance{}).Where("set_up_at IS NULL").Updates(founded).Error; err != nil {
			return err
		}
		return policies.Adopt(tx, 1, rules, "")
	})
	c.Founder = c.Moderator("ada")
	return c
}

// Unfounded has neither a charter nor a founder yet.
func Unfounded(t testing.TB, dialect database.Dialect) *Community {
	t.Helper()
	c := &Community{
		Policy: &policies.Policy{}, Clock: &clock.Clock{}, Site: "https://commons.example", t: t,
		Touch: func(*database.Tx, models.PublicChange) error { return nil },
		Log:   slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	var err error
	c.DB, err = database.Open(t.Context(), dbtest.Migrated(t, dialect), c.Clock)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.DB.Close()) })
	c.Jobs, err = jobs.Open(t.Context(), c.DB, c.Log, func(tx *database.Tx, change models.PublicChange) error { return c.Touch(tx, change) })
	dbtest.WatchWriters(t, c.DB)
	require.NoError(t, err)
	t.Cleanup(c.Jobs.Close)
	return c
}

// Read is for looking at the rows.
func (c *Community) Read() *database.Tx { return c.DB.Read(c.t.Context()) }

// Write makes a change that must succeed.
func (c *Community) Write(change func(tx *database.Tx) error) {
	c.t.Helper()
	require.NoError(c.t, c.DB.Write(c.t.Context(), change))
}

// Rules are those in force.
func (c *Community) Rules() *policies.Rules {
	c.t.Helper()
	return Must(c.Policy.Current(c.Read()))(c.t)
}

// Amend puts a patched charter in force, with no vote.
func (c *Community) Amend(patch string) {
	c.t.Helper()
	rules := c.Rules()
	amended := Must(rules.Amend(json.RawMessage(patch)))(c.t)
	c.Write(func(tx *database.Tx) error { return policies.Adopt(tx, rules.Version+1, amended, "") })
}

// Advance moves the clock on and runs the sweeps that the test added to Jobs. It runs no job: see Settle.
func (c *Community) Advance(d time.Duration) {
	c.t.Helper()
	c.Clock.Advance(d)
	require.NoError(c.t, c.Jobs.Sweep(c.t.Context()))
}
