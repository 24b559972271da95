package communitytest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	"auditorium/policies/communitytest"
)

func TestPeopleHaveTheStandingThatTheirNamesSay(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := communitytest.New(t, dialect)
		newcomer := c.Newcomer("cai")
		assert.True(t, c.Founder.Actor().IsModerator())
		assert.True(t, c.Member("bea").Actor().Established)
		assert.Equal(t, models.RolePractitioner, c.Practitioner("pat").Actor().Role)
		assert.False(t, newcomer.Actor().Established)
		c.Advance(c.Rules().Membership.Tenure.Std())
		assert.True(t, newcomer.Actor().Established)

		c.Amend(`{"about": {"name": "Renamed"}}`)
		assert.Equal(t, "Renamed", c.Rules().About.Name)
		communitytest.IgnoreJobs[models.ScrubRemnants](c)
		c.Write(func(tx *database.Tx) error { return c.Jobs.Enqueue(tx, models.ScrubRemnants{}) })
		c.Settle()
	})
}
