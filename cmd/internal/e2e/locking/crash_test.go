package locking

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// Each round is killed within the time that the same step took whole. AUDITORIUM_TEST_KILLS=50 is the long form.
func TestKillsWhileTheLockTurnsOrThePasswordChangesLoseNothing(t *testing.T) {
	t.Parallel()
	kills, err := strconv.Atoi(cmp.Or(os.Getenv("AUDITORIUM_TEST_KILLS"), "6"))
	require.NoError(t, err)
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		home := rig.NewProcess(t, dbtest.Location(t, dialect))
		founder := home.Found("Home")[0]
		home.Serve()
		bea, _ := join(t, founder, home.URL)
		var kept []history
		for n := range 8 {
			kept = append(kept, writeHistory(t, bea, fmt.Sprint("zq", n, "qz")))
		}
		current, moments := rig.Password, rand.New(rand.NewPCG(21, 6))
		var took [3]time.Duration
		for round := range len(took) + kills {
			step, next := round%len(took), fmt.Sprint("a long password ", round)
			method, path, body := []string{http.MethodDelete, http.MethodPut, http.MethodPut}[step], "/me/lock", password(current)
			if step == 2 {
				path, body["password"] = "/me/password", next
			}
			began, answered := time.Now(), make(chan struct{})
			go func() {
				defer close(answered)
				_, _ = bea.Try(method, path, body) // It is meant to be cut off.
			}()
			if round >= len(took) {
				time.Sleep(time.Duration(moments.Int64N(int64(took[step]))))
				home.Kill()
				home.Serve()
			}
			if <-answered; round < len(took) {
				took[step] = time.Since(began)
			}

			if step == 2 && rig.NewClient(t, home.URL, "").Post("/sign-in", rig.JSON{"handle": "bea", "password": next}).Status == http.StatusCreated {
				current = next
			}
			bea = enter(t, home.URL, "/sign-in", rig.JSON{"handle": "bea", "password": current})
			for _, h := range kept {
				h.isReadBy(t, bea)
			}
			rig.Eventually(t, "the lock to settle", func() bool {
				state := lockOf(bea.Get("/me/lock")).State
				return state == models.LockOn || state == models.LockOff
			})
			if step == 1 { // The password changes under the lock.
				require.Equal(t, models.LockOn, lockOf(bea.Put("/me/lock", password(current))).State)
			}
		}
		for _, h := range kept {
			h.isReadBy(t, bea)
		}
	})
}
