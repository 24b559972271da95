package database_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestAListInAQueryMayBeOfAnyLength(t *testing.T) {
	ids, numbers := make([]models.ID, 66_000), make([]int, 1000)
	for i := range ids {
		ids[i], numbers[i%1000] = models.ID(strconv.Itoa(i)), i%1000
	}
	ids[0] = `"it's", {?}\`
	few := ids[:1000]
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		db := dbtest.Open(t, dialect)
		require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error {
			require.NoError(t, tx.Exec("CREATE TABLE things (id TEXT PRIMARY KEY, n BIGINT)").Error)
			return tx.Exec("INSERT INTO things VALUES (?, 1), ('7', 2), ('65999', 3), ('other', 5000)", ids[0]).Error
		}))
		read := func(condition string, values ...any) []int {
			found, err := database.Column[int](db.Read(t.Context()).Table("things").Where(condition, values...).Order("n"), "n")
			require.NoError(t, err)
			return found
		}
		assert.Equal(t, []int{1, 2, 3}, read("id IN ?", ids))
		assert.Equal(t, []int{3}, read("n > ? AND id NOT IN ? AND n IN (?) AND n < ? AND id <> '?$1'", 0, few, numbers, 9))
		assert.Equal(t, []int{2}, read("id IN (?) AND n IN ?", db.Read(t.Context()).Table("things").Select("id").Where("id IN ?", few), []int{2, 3}))

		require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error {
			var sum int
			require.NoError(t, tx.Table("things").Where("id IN ?", few).Update("n", 10).Error)
			require.NoError(t, tx.Raw("SELECT sum(n) FROM things WHERE id IN ?", few).Row().Scan(&sum))
			assert.Equal(t, 20, sum)
			assert.True(t, tx.Writing())
			return tx.Exec("DELETE FROM things WHERE id IN ?", ids).Error
		}))
		assert.Equal(t, []int{5000}, read("n > 0"))
	})
}
