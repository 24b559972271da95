package released

import (
	"cmp"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func TestMain(m *testing.M) { rig.Main(m) }

func forEachRelease(t *testing.T, test func(t *testing.T, r release)) {
	t.Helper()
	t.Parallel()
	folders, err := filepath.Glob("testdata/*")
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			r := parse[release](t, release{folder: folder}.read(t, manifestFile))
			r.folder = folder
			test(t, r)
		})
	}
}

func (r release) facts(t *testing.T, name string) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(string(r.read(t, name))), "\n")
}

func expectNothingLost(t *testing.T, lost []string) {
	t.Helper()
	if len(lost) > 0 {
		t.Errorf("%d differences from the release. Mend them or, if the release was wrong, say so in corrections_test.go:\n%s",
			len(lost), strings.Join(lost[:min(len(lost), 60)], "\n"))
	}
}

func TestEveryRouteAndFieldStays(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		in := rig.Start(t, database.SQLite)
		expectNothingLost(t, lostFacts(r.facts(t, routesFile), routeFacts(t, in.App)))
		today := in.Visitor().Get("/openapi.json").Expect(http.StatusOK).Text
		expectNothingLost(t, lostFacts(openAPIFacts(t, r.read(t, openAPIFile)), openAPIFacts(t, []byte(today))))
	})
}

func TestEveryCommandAndFlagStays(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		expectNothingLost(t, lostFacts(r.facts(t, commandsFile), commandFacts(t)))
	})
}

func TestEveryTermThatWasSentIsStillSent(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) { expectNothingLost(t, lostFacts(r.facts(t, sentFile), sentFacts(t))) })
}

func TestReleasedMigrationsAreNeverEdited(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		released := r.facts(t, migrationsFile)
		// A new number among the released ones would never run on a database that the release made.
		last := released[len(released)-1]
		assert.Equal(t, released, slices.DeleteFunc(migrationFacts(t), func(fact string) bool { return fact[:4] > last[:4] }))
	})
}

func TestAReleasesDatabaseUpgrades(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		in := r.upgrade(t, 0)
		expectAnswers(t, r, in, func(a answer) any { return a.Upgraded })
		expectLifeToGoOn(t, in)
	})
}

func TestAReleasesBackupRestores(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
			in := r.restore(t, dialect, 0)
			expectAnswers(t, r, in, func(a answer) any {
				if a.Restored != nil {
					return a.Restored
				}
				return a.Upgraded
			})
			expectLifeToGoOn(t, in)
		})
	})
}

func expectAnswers(t *testing.T, r release, in instance, released func(answer) any) {
	t.Helper()
	var lost []string
	reported := map[string]bool{}
	for _, a := range parse[[]answer](t, r.read(t, answersFile)) {
		asked := a.question
		if asked.As == asDatabase {
			asked.Address = cmp.Or(renamedTables[asked.Address], asked.Address)
		}
		for _, loss := range losses(a.subject()+" ", released(a), in.ask(t, asked)) {
			// One lost field is lost from hundreds of answers.
			if what := strings.TrimPrefix(loss, a.subject()); !reported[what] {
				reported[what], lost = true, append(lost, loss+", for "+cmp.Or(a.Who, "a visitor"))
			}
		}
	}
	expectNothingLost(t, lost)
}

// expectLifeToGoOn checks that the old rows can be built on: a password works, and the open votes close onto a ledger that verifies.
func expectLifeToGoOn(t *testing.T, in instance) {
	t.Helper()
	visitor, founder := rig.NewClient(t, in.url, ""), rig.NewClient(t, in.url, in.people["ada"].Token)
	assert.Less(t, visitor.Post("/sign-in", rig.JSON{"handle": "guest", "password": rig.Password}).Status, http.StatusMultipleChoices)
	open := slices.DeleteFunc(rig.Every[struct{ ID, State string }](founder, "/proposals"), func(p struct{ ID, State string }) bool {
		return p.State != string(models.ProposalOpen)
	})
	require.NotEmpty(t, open)
	founder.Vote(open[0].ID, models.ChoiceYes)
	report := founder.Report(rig.JSON{"title": "Filed afterwards"})
	founder.Get("/search?q=afterwards").Expect(http.StatusOK, report)

	for range 2 { // A vote that lacks a quorum is extended once.
		in.Clock.Advance(15 * 24 * time.Hour)
		require.NoError(t, in.Jobs.Sweep(t.Context()))
	}
	for _, proposal := range open {
		assert.NotEqual(t, models.ProposalOpen, founder.Proposal(proposal.ID).State)
	}
	verified, err := in.Proposals.Verify(t.Context())
	require.NoError(t, err)
	assert.Empty(t, verified.Faults)
}
