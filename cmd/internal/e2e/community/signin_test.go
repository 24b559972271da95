package community

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
)

func join(in *rig.Instance, handle string) members.Welcome {
	return rig.As[members.Welcome](in.Visitor().Post("/join/"+invite(in.Founder, rig.JSON{}).Code, newcomer(handle)))
}

func TestGuessesMadeAtOnceCannotPassTheLimit(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.Postgres)
	join(in, "bea")
	assert.Equal(t, map[int]int{http.StatusUnauthorized: 10, http.StatusTooManyRequests: 6},
		atOnce(t, in, 16, "/sign-in", func(int) rig.JSON { return rig.JSON{"handle": "bea", "password": "a wrong guess"} }))
}

func TestPasskeys(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	welcome := join(in, "bea")
	bea, visitor := in.Client(welcome), in.Visitor()
	visitor.Post("/passkey-sign-in/challenge", nil).Expect(http.StatusConflict, "domain name")
	in.Stop()
	in.Site = models.Site(strings.Replace(in.URL, "127.0.0.1", "localhost", 1))
	in.Restart()

	device := browser.Start(t).Person(string(in.Site), browser.Authenticator)
	device.Go("/sign-in?next=/me").Fill("Handle", "bea").Fill("Password", rig.Password).Click("Sign in").Click("Add a passkey")
	device.Fill("Name", "My phone").Near("Make the passkey").Fill("Current password", "not it").Click("Make the passkey")
	device.Sees("That is not your current password")
	device.Near("Make the passkey").Fill("Current password", rig.Password).Click("Make the passkey").Sees("Your passkey is ready", "My phone")
	device.Check("account").Click("Sign out").Go("/me/logins")
	device.Click("Sign in with a passkey").Sees("This browser")

	// The rest asks the same device through the API.
	answer := func() rig.JSON {
		options := rig.As[accounts.Challenge](visitor.Post("/passkey-sign-in/challenge", nil)).Options
		return rig.JSON{"credential": json.RawMessage(browser.Evaluate[string](device,
			"navigator.credentials.get({publicKey: PublicKeyCredential.parseRequestOptionsFromJSON("+string(options)+")}).then(JSON.stringify)"))}
	}
	older, signed := answer(), answer()
	in.Twin().Visitor().Post("/passkey-sign-in", signed).Expect(http.StatusCreated, "token")
	visitor.Post("/passkey-sign-in", signed).Expect(http.StatusUnprocessableEntity, "already used")
	visitor.Post("/passkey-sign-in", older).Expect(http.StatusUnauthorized) // Its counter has gone back, as a copied key's would.
	visitor.Post("/passkey-sign-in", rig.JSON{"credential": rig.JSON{"id": "x"}}).Expect(http.StatusUnauthorized)
	late := answer()
	in.Advance(5 * time.Minute)
	visitor.Post("/passkey-sign-in", late).Expect(http.StatusUnprocessableEntity, "too long")

	passkeys := rig.Items[accounts.Passkey](bea.Get("/me/passkeys"))
	require.Len(t, passkeys, 1)
	in.Founder.Delete("/me/passkeys/" + string(passkeys[0].ID)).Expect(http.StatusNotFound)
	device.Go("/me").Click("Remove").Sees("That passkey no longer works")
	visitor.Post("/passkey-sign-in", answer()).Expect(http.StatusUnauthorized, "may have been removed")

	device.Click("Add a passkey").Near("Make the passkey").Fill("Current password", rig.Password).Click("Make the passkey").Sees("Your passkey is ready")
	visitor.Post("/passkey-sign-in", answer()).Expect(http.StatusCreated)
	visitor.Post("/recover", rig.JSON{"handle": "bea", "code": welcome.RecoveryCodes[0], "password": "a different password"}).Expect(http.StatusCreated)
	visitor.Post("/passkey-sign-in", answer()).Expect(http.StatusUnauthorized) // A thief could have added it.
}
