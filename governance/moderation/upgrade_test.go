package moderation_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/governance/moderation"
	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestComplaintsFromBeforeAnUpgradeLeaveTheQueueOfWhomTheyAreAbout(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		const released = 20
		db := Must(database.Connect(dbtest.Location(t, dialect), &clock.Clock{}))(t)
		defer db.Close()
		require.NoError(t, db.Migrate(t.Context(), released))
		require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error {
			for _, id := range []string{"ada", "dev"} {
				require.NoError(t, tx.Omit("handle_look").Create(&models.Member{ID: models.ID(id), Handle: id, HandleKey: id}).Error)
			}
			require.NoError(t, tx.Create(&models.Description{ID: "words", Authorship: models.Authorship{AuthorID: "ada", Anonymous: true}, VersionID: "v", LatestVersionID: "v"}).Error)
			require.NoError(t, tx.Exec(`INSERT INTO moderation_acts VALUES ('act', 'hide', 'description', 'words', 'dev', 'ada', TRUE, FALSE, '', '', '', 'lifted', ?)`, tx.Now).Error)
			return tx.Exec(`INSERT INTO complaints VALUES ('of-ada', 'member', 'ada', 'dev', '', '', FALSE, ?),
				('of-words', 'description', 'words', 'dev', '', '', FALSE, ?), ('of-finding', 'finding', 'f', 'dev', '', '', FALSE, ?)`, tx.Now, tx.Now, tx.Now).Error
		}))
		require.NoError(t, db.Migrate(t.Context(), database.Latest))

		tx := db.Read(t.Context())
		queue := func(moderator models.ID) []string {
			return Must(database.Column[string](moderation.WaitingFor(tx, models.Actor{ID: moderator}), "id"))(t)
		}
		assert.Equal(t, []string{"of-finding"}, queue("ada"))
		assert.Len(t, queue("dev"), 3)
		assert.True(t, Must(database.One[models.Complaint](tx.Where("id = 'of-words'")))(t).Anonymous)
		assert.EqualValues(t, "dev", Must(database.One[models.ModerationAct](tx.DB))(t).ModeratorID)
	})
}
