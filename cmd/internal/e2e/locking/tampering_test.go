package locking

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
)

func TestASealedValueOpensOnlyWhereItWasPut(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		bea, cai := in.Joiner("bea"), in.Joiner("cai")
		save := func(member *rig.Client, text string) string { return member.Create("/moments", rig.JSON{"text": text}) }
		secret := save(bea, marker)
		for _, move := range []struct {
			reader     *rig.Client
			to, column string
		}{{bea, save(bea, "Another row"), "title"}, {cai, save(cai, "Another member"), "title"}, {bea, save(bea, "Another column"), "system"}} {
			from := secret
			if move.column != "title" {
				from = move.to
			}
			move.reader.Get("/conversations/" + move.to).Expect(http.StatusOK)
			tamper(t, in, "UPDATE conversations SET "+move.column+" = (SELECT title FROM conversations WHERE id = '"+from+"') WHERE id = '"+move.to+"'")
			assert.NotContains(t, move.reader.Get("/conversations/"+move.to).Expect(http.StatusLocked).Text, marker)
		}
		tamper(t, in, "UPDATE conversations SET member_id = '"+string(cai.ID)+"' WHERE id = '"+secret+"'")
		cai.Get("/conversations/" + secret).Expect(http.StatusLocked)
		tamper(t, in, "UPDATE conversations SET member_id = '"+string(bea.ID)+"' WHERE id = '"+secret+"'")
		bea.Get("/conversations/"+secret).Expect(http.StatusOK, marker)
	})
}

func TestNoEditOfTheLocksStateMakesTheMemberUnseal(t *testing.T) {
	t.Parallel()
	for name, edits := range map[string][]string{
		"unsealing, with no consent":  {"UPDATE member_keys SET state = 'unsealing'"},
		"a state that is none":        {"UPDATE member_keys SET state = 'shut'"},
		"sealing, of a shared report": {"UPDATE member_keys SET state = 'sealing'", "UPDATE reports SET audience = 'members'"},
	} {
		t.Run(name, func(t *testing.T) {
			in := rig.Start(t, database.SQLite)
			bea, _ := join(t, in.Founder, in.URL)
			kept := writeHistory(t, bea, marker)
			tamper(t, in, edits...)
			bea.Get("/me/lock")
			assert.Empty(t, in.Traces(marker))
			tamper(t, in, "UPDATE member_keys SET state = 'on'", "UPDATE reports SET audience = 'private'")
			kept.isReadBy(t, bea)
		})
	}
}

func TestADamagedKeyIsToldAndDeletesNothing(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	bea, codes := join(t, in.Founder, in.URL)
	kept := writeHistory(t, bea, marker)
	tamper(t, in, "UPDATE member_keys SET password_wrap = 'AAAA' || substr(password_wrap, 5)")
	bea = enter(t, in.URL, "/sign-in", rig.JSON{"handle": "bea", "password": rig.Password})
	bea.Get("/conversations").Expect(http.StatusLocked, "Nothing is lost")
	kept.isReadBy(t, enter(t, in.URL, "/recover", rig.JSON{"handle": "bea", "code": codes[0], "password": newPassword}))
}
