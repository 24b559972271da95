package locking

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/mail/mailtest"
	"auditorium/models"
)

func TestTheMemberReadsItAfterARestartARestoreANewPasswordAndARecovery(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		old := rig.NewProcess(t, dbtest.Location(t, dialect))
		founder := old.Found("Home")[0]
		old.Serve()
		bea, codes := join(t, founder, old.URL)
		kept := writeHistory(t, bea, marker)
		old.Stop()
		old.Serve()
		kept.isReadBy(t, bea)

		archive := filepath.Join(t.TempDir(), "backup.zip")
		old.Run("backup", archive)
		old.Stop()
		saved, err := os.ReadFile(archive)
		require.NoError(t, err)
		backup := rig.Unzipped(t, string(saved))
		require.Contains(t, backup, `"bea"`)
		assert.NotContains(t, backup, marker)
		assert.NotContains(t, backup, "IHDR", "no image is plain")
		moved := rig.NewProcess(t, dbtest.Location(t, dialect))
		moved.Addr, moved.URL = old.Addr, old.URL
		moved.Run("restore", archive)
		moved.Serve()
		kept.isReadBy(t, bea)

		bea.Put("/me/password", rig.JSON{"current_password": rig.Password, "password": newPassword}).Expect(http.StatusNoContent)
		kept.isReadBy(t, enter(t, moved.URL, "/sign-in", rig.JSON{"handle": "bea", "password": newPassword}))
		kept.isReadBy(t, enter(t, moved.URL, "/recover", rig.JSON{"handle": "bea", "code": codes[0], "password": "a third long password"}))

		link := strings.Fields(moved.Run("member", "add", "--links", "bea"))[1]
		operator := enter(t, moved.URL, strings.TrimPrefix(link, moved.URL), nil)
		kept.isShutTo(t, operator)
		operator.Put("/me/password", rig.JSON{"password": newPassword}).Expect(http.StatusNoContent)
		operator.Call(http.MethodDelete, "/me/lock", password(newPassword)).Expect(http.StatusLocked)
		kept.isShutTo(t, enter(t, moved.URL, "/sign-in", rig.JSON{"handle": "bea", "password": newPassword}))
		assert.NotContains(t, old.Output()+moved.Output(), marker)
	})
}

func TestAResetByMailShutsItAndAnOldCodeOpensIt(t *testing.T) {
	t.Parallel()
	box := mailtest.Start(t)
	in := rig.Start(t, database.SQLite, func(s *rig.Setup) { s.Mail = box.Settings })
	mailed := func(path string) string { return regexp.MustCompile(path + `\w+`).FindString(box.Next(t).Body) }
	bea, codes := join(t, in.Founder, in.URL)
	kept := writeHistory(t, bea, marker)
	bea.Put("/me/mail", rig.JSON{"address": "bea@example.org", "frequency": "daily", "current_password": rig.Password}).Expect(http.StatusOK)
	in.Visitor().Post(mailed("/mail/confirm/"), nil).Expect(http.StatusNoContent)
	in.Visitor().Post("/reset", rig.JSON{"handle": "bea"}).Expect(http.StatusNoContent)
	bea = enter(t, in.URL, mailed("/reset/"), rig.JSON{"password": newPassword})

	kept.isShutTo(t, bea)
	bea.Post("/me/lock/open", rig.JSON{"secret": newPassword, "current_password": newPassword}).Expect(http.StatusUnprocessableEntity, "Nothing was changed")
	opened := lockOf(bea.Post("/me/lock/open", rig.JSON{"secret": codes[3], "current_password": newPassword}))
	kept.isReadBy(t, enter(t, in.URL, "/sign-in", rig.JSON{"handle": "bea", "password": newPassword}))
	kept.isReadBy(t, enter(t, in.URL, "/recover", rig.JSON{"handle": "bea", "code": opened.RecoveryCodes[0], "password": rig.Password}))
	assert.Empty(t, in.Traces(marker))
}

func byLink(t *testing.T, in *rig.Instance) *rig.Client {
	added, err := in.Members.Add(t.Context(), []string{"bea"}, models.LoginLink)
	require.NoError(t, err)
	return enter(t, in.URL, accounts.SignInLinkPath(added[0].Secret), nil)
}

func TestCodesThatWereDrawnWhileItWasShutAreReplaced(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	bea, _ := join(t, in.Founder, in.URL)
	kept := writeHistory(t, bea, marker)
	bea = byLink(t, in)
	bea.Post("/me/recovery-codes", password("")).Expect(http.StatusCreated)
	codes := lockOf(bea.Post("/me/lock/open", rig.JSON{"secret": rig.Password})).RecoveryCodes
	require.NotEmpty(t, codes)
	kept.isReadBy(t, enter(t, in.URL, "/recover", rig.JSON{"handle": "bea", "code": codes[0], "password": newPassword}))
}

func TestAnOldAndAFreshHistoryJoinUnderAKeyThatNobodyElseHasHad(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		keys := func() []models.ID {
			ids, err := database.Column[models.ID](in.DB.Read(t.Context()).Model(&models.MemberKey{}), "id")
			require.NoError(t, err)
			return ids
		}
		bea, _ := join(t, in.Founder, in.URL)
		first := writeHistory(t, bea, marker)
		bea = byLink(t, in)
		bea.Put("/me/password", rig.JSON{"password": newPassword}).Expect(http.StatusNoContent)
		assert.True(t, lockOf(bea.Put("/me/lock", rig.JSON{"current_password": newPassword, "afresh": true})).OldHistory)
		second := writeHistory(t, bea, "zqafreshqz")
		first.isShutTo(t, bea)
		earlier := keys()

		opened := lockOf(bea.Post("/me/lock/open", rig.JSON{"secret": rig.Password, "current_password": newPassword}))
		assert.Equal(t, []any{models.LockOn, false}, []any{opened.State, opened.OldHistory})
		require.Len(t, keys(), 1)
		assert.NotContains(t, earlier, keys()[0])
		bea = enter(t, in.URL, "/sign-in", rig.JSON{"handle": "bea", "password": newPassword})
		first.isReadBy(t, bea)
		second.isReadBy(t, bea)
		assert.Empty(t, in.Traces(marker, "zqafreshqz"))
	})
}

func TestAnExtensionTokenOpensGuidanceAndOnlyAdds(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	bea, _ := join(t, in.Founder, in.URL)
	kept := writeHistory(t, bea, marker)
	made := rig.As[struct{ Token string }](bea.Post("/me/tokens", rig.JSON{"name": "Browser", "scope": models.ScopeExtension, "current_password": rig.Password}).Expect(http.StatusCreated))
	extension := rig.NewClient(t, in.URL, made.Token)
	extension.Get("/me/guidance").Expect(http.StatusOK, marker)
	saved := extension.Create("/moments", rig.JSON{"text": "zqaddedqz"})
	bea.Get("/conversations/"+saved).Expect(http.StatusOK, "zqaddedqz")
	assert.Empty(t, in.Traces("zqaddedqz"))

	tamper(t, in, "UPDATE logins SET scope = 'full'")
	for path := range kept {
		assert.NotContains(t, extension.Get(path).Text, marker, path)
	}
}
