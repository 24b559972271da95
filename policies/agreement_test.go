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

func compileAny(t *testing.T, random *rand.Rand) *policies.Rules {
	_, document := chartertest.Amendment(t, random, charter.Default("Commons"), 1)
	rules, err := policies.Compile(1, document)
	require.NoError(t, err)
	return rules
}

func TestCasbinAndTheScopesAgreeUnderAnyCharter(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		db := dbtest.Open(t, dialect)
		reader, shelves := everyKind(t, db)
		chartertest.ForSeeds(t, 4, func(t *testing.T, random *rand.Rand) {
			rules := compileAny(t, random)
			for _, actor := range everyActor(reader) {
				for _, shelf := range shelves {
					listed, err := database.Column[models.ID](shelf.scope(db.Read(t.Context()), actor), shelf.table+".id")
					require.NoError(t, err)
					for _, item := range shelf.items {
						want := (actor.IsMember() || !shelf.inside) && item.readableBy(t, rules, actor)
						assert.Equal(t, want, slices.Contains(listed, item.id), "%+v reading %+v in %s", actor, item, shelf.table)
					}
				}
			}
		})
	})
}

// readableBy is what Casbin and the state of moderation say of the item, and of whatever it hangs on.
func (i item) readableBy(t *testing.T, rules *policies.Rules, actor models.Actor) bool {
	allowed, err := rules.MayRead(actor, policies.Subject{Audience: i.audience, Author: i.AuthorID})
	require.NoError(t, err)
	assert.False(t, allowed && i.audience == models.AudiencePrivate && !i.By(actor), "what is private is its author's")
	return allowed && policies.Readable(i.state, i.Authorship, actor) && (i.under == nil || i.under.readableBy(t, rules, actor))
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
