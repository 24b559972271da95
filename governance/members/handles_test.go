package members_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/accounts"
	"auditorium/internal/clock"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestHandlesAreInAnyScriptAndNeverLookAlike(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s := start(t, New(t, dialect))
		add := func(handle string) error { return Err(s.Add(t.Context(), []string{handle}, models.LoginToken)) }
		for typed, signsInAs := range map[string]string{
			"مريم": "@مريم", "علی\u200cرضا": "علی\u200cرضا", "דנה7": "דנה7", "प्रिया": "प्रिया", "山田たろう": "山田たろう", "김민준": "김민준", "สมชาย": "สมชาย",
			"Jose\u0301": "JOSÉ", "jose": "ＪＯＳＥ", "Ольга": "ольга", "Νίκος": "νίκος", "coco": "Coco", "lucy": "lucy", "_9.x-y": "_9.X-Y", "7é": "7É",
		} {
			require.NoError(t, add(typed), typed)
			assert.NoError(t, Err(accounts.ByHandle(s.community.Read(), signsInAs)), signsInAs)
		}
		for _, alike := range []string{"josé", "ｃｏｃｏ", "сосо", "c0c0", "Iucy", "ОЛЬГА", "علیرضا", "مریم", "jose\u0301\u0301"} {
			Refused(t, add(alike), models.KindConflict)
		}
		for _, bad := range []string{"pаul", "مريمa", "a\u200db", "a\u202eb", "a b", "🙂", "\u0301a", "\u3164", "a\x00", "\xff", "Anónimo", "an0nyrnous", "-é", "7مريم"} {
			Refused(t, add(bad), models.KindInvalid)
			Refused(t, Err(accounts.ByHandle(s.community.Read(), bad)), models.KindNotFound)
		}
	})
}

func TestHandlesFromBeforeKeepWorkingAndAreProtected(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		db := Must(database.Connect(dbtest.Location(t, dialect), &clock.Clock{}))(t)
		t.Cleanup(func() { require.NoError(t, db.Close()) })
		require.NoError(t, db.Migrate(t.Context(), 20))
		handles := []string{"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ_", "0123456789.-_", "lucy", "Iucy"}
		require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error {
			for _, handle := range handles {
				err := tx.Select("id", "handle", "handle_key", "role", "state", "suspended", "anonymous_bars", "password_hash", "joined_at", "established_at", "active_on").
					Create(&models.Member{ID: models.NewID(), Handle: handle, HandleKey: accounts.HandleKey(handle)}).Error
				require.NoError(t, err)
			}
			return nil
		}))
		require.NoError(t, db.Migrate(t.Context(), 41))
		for _, handle := range handles {
			assert.Equal(t, accounts.HandleLook(handle), Must(accounts.ByHandle(db.Read(t.Context()), handle))(t).HandleLook, handle)
		}
	})
}
