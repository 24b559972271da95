package story

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func join(in *rig.Instance, handle string) members.Welcome {
	invitation := rig.As[members.Invitation](in.Founder.Post("/invitations", rig.JSON{}))
	return rig.As[members.Welcome](in.Visitor().Post("/join/"+invitation.Code, rig.JSON{"handle": handle, "password": rig.Password}))
}

func TestGuessingIsThrottledAcrossProcesses(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.Postgres)
	join(in, "Bea")
	doors := []*rig.Client{in.Visitor(), in.Twin().Visitor()}
	signIn := func(n int, handle, password string) *rig.Response {
		return doors[n%2].Post("/sign-in", rig.JSON{"handle": handle, "password": password})
	}
	signIn(0, " @bEA ", rig.Password).Expect(http.StatusCreated)
	unknown := signIn(0, "nobody", "guess").Expect(http.StatusUnauthorized)
	for n := range 10 {
		assert.Equal(t, unknown.Text, signIn(n, "bea", "guess").Text, "a wrong password and an unknown handle look alike")
	}
	assert.NotEmpty(t, signIn(1, "bea", rig.Password).Expect(http.StatusTooManyRequests).Header.Get("Retry-After"))
	in.Advance(15 * time.Minute)
	signIn(0, "bea", rig.Password).Expect(http.StatusCreated)
}

func TestARecoveryCodeWorksOnceAndEndsOtherLogins(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		bea := join(in, "bea")
		recovery := rig.JSON{"handle": "ada", "code": strings.ToUpper(bea.RecoveryCodes[0]) + " ", "password": "a different password"}
		in.Visitor().Post("/recover", recovery).Expect(http.StatusUnauthorized)
		recovery["handle"] = "bea"
		thiefs := models.Mailbox{MemberID: in.Client(bea).ID, Address: "thief@mail.example", Confirmed: true}
		require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error { return tx.Create(&thiefs).Error }))
		in.Visitor().Post("/recover", recovery).Expect(http.StatusCreated)
		assert.Error(t, database.Require(in.DB.Read(t.Context()).Model(&models.Mailbox{})), "no address is left to reset it from")
		in.Visitor().Post("/recover", recovery).Expect(http.StatusUnauthorized)
		in.Client(bea).Get("/me").Expect(http.StatusUnauthorized)
		in.Visitor().Post("/sign-in", rig.JSON{"handle": "bea", "password": rig.Password}).Expect(http.StatusUnauthorized)
		in.Visitor().Post("/sign-in", rig.JSON{"handle": "bea", "password": "a different password"}).Expect(http.StatusCreated)
	})
}

func TestATokenTakesThePasswordAndAnOperatorsLinkDoesNot(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	bea := in.Client(join(in, "bea"))
	bea.Post("/me/tokens", rig.JSON{"name": "a thief's"}).Expect(http.StatusUnprocessableEntity, "current_password")

	links, err := in.Members.Add(t.Context(), []string{"bea"}, models.LoginLink)
	require.NoError(t, err)
	secret, err := in.Accounts.RedeemLink(t.Context(), models.LoginToken, links[0].Secret)
	require.NoError(t, err)
	rig.NewClient(t, in.URL, secret).Put("/me/password", rig.JSON{"password": "a different password"}).Expect(http.StatusNoContent)
	in.Visitor().Post("/sign-in", rig.JSON{"handle": "bea", "password": "a different password"}).Expect(http.StatusCreated)
}

func TestSecretsAreStoredHashedAndKeepToTheirPurpose(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	welcome := join(in, "bea")
	bea := in.Client(welcome)
	stored, err := database.One[models.Member](in.DB.Read(t.Context()).Where("id = ?", bea.ID))
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(stored.PasswordHash, "$argon2id$v=19$m=19456,t=2,"), stored.PasswordHash)
	for _, secret := range []string{rig.Password, welcome.Secret, welcome.RecoveryCodes[0]} {
		assert.Empty(t, in.Traces(secret))
	}

	rig.NewClient(t, in.URL, bea.LoginCookie().Value).Get("/me").Expect(http.StatusUnauthorized)
	scoped := func(scope models.TokenScope) (*rig.Client, accounts.Login) {
		login := rig.As[accounts.Login](bea.Post("/me/tokens", rig.JSON{"name": "script", "scope": scope, "current_password": rig.Password}))
		return rig.NewClient(t, in.URL, login.Token), login
	}
	gateway, _ := scoped(models.ScopeGateway)
	gateway.Get("/reports").Expect(http.StatusForbidden, "gateway")
	reader, login := scoped(models.ScopeRead)
	reader.Get("/reports").Expect(http.StatusOK)
	reader.Post("/me/tokens", rig.JSON{"name": "more"}).Expect(http.StatusForbidden)
	in.Founder.Delete("/me/logins/" + string(login.ID)).Expect(http.StatusNotFound)
	bea.Delete("/me/logins/" + string(login.ID)).Expect(http.StatusNoContent)
	reader.Get("/reports").Expect(http.StatusUnauthorized)
}
