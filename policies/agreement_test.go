package policies_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
	"auditorium/policies/charter/chartertest"
)

// everyActor is each role, established or not, with the given account; and a visitor with none.
func everyActor(id models.ID) []models.Actor {
	actors := []models.Actor{{}}
	for _, role := range []models.Role{models.RoleVisitor, models.RolePractitioner, models.RoleMember, models.RoleModerator} {
		actors = append(actors, models.Actor{ID: id, Role: role})
		if actor := (models.Actor{ID: id, Role: role, Established: true}); actor.IsMember() {
			actors = append(actors, actor)
		}
	}
	return actors
}

// everyReport stores a report for each audience and state of moderation: by the reader, by another, and by one who left.
func everyReport(t *testing.T, db *database.DB) (reader models.ID, reports []models.Report) {
	reader, other := models.NewID(), models.NewID()
	states := []models.ModerationState{models.ModerationVisible, models.ModerationHidden, models.ModerationQuarantined, models.ModerationPurged}
	for _, author := range []models.ID{reader, other, ""} {
		for _, audience := range models.Audiences() {
			for _, state := range states {
				reports = append(reports, models.Report{
					ID: models.NewID(), Authorship: models.Authorship{AuthorID: author}, Audience: audience, Moderation: state, RevisionID: models.NewID(),
				})
			}
		}
	}
	require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error {
		require.NoError(t, database.CreateAll(tx, []models.Member{{ID: reader, HandleKey: "reader"}, {ID: other, HandleKey: "other"}}))
		return database.CreateAll(tx, reports)
	}))
	return reader, reports
}

func compileAny(t *testing.T, random *rand.Rand) *policies.Rules {
	_, document := chartertest.Amendment(t, random, charter.Default("Commons"), 1)
	rules, err := policies.Compile(1, document)
	require.NoError(t, err)
	return rules
}

func TestCasbinAndTheScopesAgreeUnderAnyCharter(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		db := dbtest.Open(t, dialect)
		reader, reports := everyReport(t, db)
		chartertest.ForSeeds(t, 10, func(t *testing.T, random *rand.Rand) {
			rules := compileAny(t, random)
			for _, actor := range everyActor(reader) {
				listed, err := database.Column[models.ID](policies.Reports(db.Read(t.Context()), actor), "id")
				require.NoError(t, err)
				require.NotEmpty(t, listed)
				for _, report := range reports {
					allowed, err := rules.MayRead(actor, policies.Subject{Audience: report.Audience, Author: report.AuthorID})
					require.NoError(t, err)
					assert.Equal(t, allowed && policies.Readable(report.Moderation, report.Authorship, actor), slices.Contains(listed, report.ID),
						"%+v reading %+v", actor, report)
					assert.False(t, allowed && report.Audience == models.AudiencePrivate && !report.By(actor), "a private report is its author's")
				}
			}
		})
	})
}

func TestCasbinAllowsJustWhatAPermissionSays(t *testing.T) {
	db := dbtest.Open(t, database.SQLite)
	chartertest.ForSeeds(t, 20, func(t *testing.T, random *rand.Rand) {
		rules := compileAny(t, random)
		for action, p := range rules.Permissions {
			for _, actor := range everyActor(models.NewID()) {
				actor.Suspended = random.IntN(8) == 0
				subject := policies.Subject{Author: chartertest.Pick(random, actor.ID, models.NewID())}
				want := (slices.Contains(p.Roles, actor.Role) || actor.IsModerator() && slices.Contains(p.Roles, models.RoleMember)) &&
					(actor.Established || !slices.Contains(p.Conditions, charter.Established)) &&
					(subject.Author == actor.ID || !slices.Contains(p.Conditions, charter.IsAuthor)) &&
					p.Verifications == 0 && !actor.Suspended // Nobody here has verified anything.
				err := rules.Authorize(db.Read(t.Context()), actor, action, subject)
				assert.Equal(t, want, err == nil, "%s under %+v by %+v: %v", action, p, actor, err)
			}
		}
	})
}
