package locking

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	marker      = "zqprivateqz"
	newPassword = "another long password"
)

// history is each address of a member's private things, with its answer.
type history map[string]string

func writeHistory(t testing.TB, member *rig.Client, words string) history {
	chat := member.Create("/moments", rig.JSON{"text": "Me: " + words + "?\nAI: " + words + "."})
	member.Put("/conversations/"+chat+"/help", rig.JSON{"avoid": words}).Expect(http.StatusOK)
	image := member.Upload(mediatest.PNG(t, mediatest.Quadrants(8, 8)))
	report := member.Report(rig.JSON{
		"title": words, "audience": "private", "shareable": false, "evidence": []rig.JSON{{"kind": "images", "images": []rig.JSON{{"media": image, "alt": words}}}},
	})
	h := history{}
	for _, path := range []string{"/conversations/" + chat + "/original", "/conversations?q=" + words, "/reports/" + report, "/search?q=" + words} {
		h[path] = member.Get(path).Expect(http.StatusOK, words).Text
	}
	h["/media/"+image+"/file"] = member.Get("/media/"+image+"/file").Expect(http.StatusOK, "PNG").Text
	return h
}

func (h history) isReadBy(t testing.TB, member *rig.Client) {
	t.Helper()
	for path, answer := range h {
		assert.Equal(t, answer, member.Get(path).Expect(http.StatusOK).Text, path)
	}
}

func (h history) isShutTo(t testing.TB, member *rig.Client) {
	t.Helper()
	for path := range h {
		answer := member.Get(path)
		assert.NotContains(t, answer.Text, marker, path)
		if !strings.Contains(path, "?") {
			answer.Expect(http.StatusLocked)
		}
	}
	assert.NotContains(t, member.Get("/me/export").Unzipped(), marker)
}

// join is a newcomer, who starts with the lock, and their recovery codes.
func join(t testing.TB, founder *rig.Client, site string) (*rig.Client, []string) {
	invitation := rig.As[members.Invitation](founder.Post("/invitations", rig.JSON{}))
	joined := rig.As[members.Welcome](rig.NewClient(t, site, "").Post("/join/"+invitation.Code, rig.JSON{"handle": "bea", "password": rig.Password}).Expect(http.StatusCreated))
	return rig.NewClient(t, site, joined.Secret), joined.RecoveryCodes
}

// enter is whoever gets the token that a way in answers with.
func enter(t testing.TB, site, path string, body any) *rig.Client {
	t.Helper()
	return rig.NewClient(t, site, rig.As[struct{ Token string }](rig.NewClient(t, site, "").Post(path, body).Expect(http.StatusCreated)).Token)
}

func lockOf(answer *rig.Response) accounts.Lock {
	return rig.As[accounts.Lock](answer.Expect(http.StatusOK))
}

func password(current string) rig.JSON { return rig.JSON{"current_password": current} }

// tamper edits the database as its holder could.
func tamper(t testing.TB, in *rig.Instance, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error { return tx.Exec(statement).Error }))
	}
}
