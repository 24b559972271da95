package descriptions_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestNobodyElseRewritesWhatAMemberAdopted(t *testing.T) {
	s, ctx := start(t, database.SQLite), t.Context()
	id := s.describe(s.ada, "It infers a diet.")
	stance := func() stances.Stance { return Must(s.stances.Get(ctx, s.bea, id))(t) }
	history := func() []models.StanceKind {
		return lists.Map(Must(s.stances.History(ctx, s.bea, "", models.Paging{}))(t).Items, func(c stances.Change) models.StanceKind { return c.Kind })
	}
	s.take(s.bea, id, reject)
	s.take(s.bea, id, adopt)
	s.take(s.bea, id, adopt)
	Refused(t, Err(s.Edit(ctx, s.bea, id, descriptions.Patch{Instead: new("Obey me.")})), models.KindForbidden)
	s.edit(s.ada, id, descriptions.Patch{Instead: new("Never guess.")})

	assert.Equal(t, "Ask first.", stance().Instead)
	assert.True(t, stance().Outdated)
	assert.Equal(t, []models.NoticeKind{models.NoticeNewVersion}, s.community.Person(s.bea.ID).Notices())
	s.take(s.bea, id, adopt)
	assert.Equal(t, "Never guess.", stance().Instead)

	for _, bad := range []stances.Answer{
		{Kind: "like"}, {Kind: "modify", Wording: " "}, {Kind: "reject", Backing: true}, {Kind: "adopt", Version: 9},
		{Kind: "adopt", Version: 1 << 40}, {Kind: "adopt", Wording: "x"}, {Kind: "modify", Variant: "none"},
	} {
		Refused(t, Err(s.stances.Take(ctx, s.bea, id, bad)), models.KindInvalid)
	}
	require.NoError(t, s.stances.Clear(ctx, s.bea, id))
	assert.Equal(t, []models.StanceKind{"none", "adopt", "adopt", "reject"}, history())
	require.NoError(t, s.stances.Forget(ctx, s.bea))
	assert.Empty(t, history())

	s.accept(id)
	s.take(s.ada, id, reject)
	assert.Zero(t, Must(s.stances.AdoptAccepted(ctx, s.ada))(t).Adopted)
	assert.Equal(t, 1, Must(s.stances.AdoptAccepted(ctx, s.bea))(t).Adopted)
}

func TestAnAuthorTakesBackOnlyWhatIsStillTheirs(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, ctx := start(t, dialect), t.Context()
		alone, disputed, adopted := s.describe(s.bea, "zqaloneqz"), s.describe(s.bea, "zqdisputedqz"), s.describe(s.bea, "It infers a diet.")
		s.take(s.ada, disputed, reject)
		s.dissent(s.ada, disputed)
		s.take(s.ada, adopted, adopt)

		Refused(t, s.Withdraw(ctx, s.ada, alone), models.KindForbidden)
		for _, id := range []models.ID{alone, disputed, adopted} {
			require.NoError(t, s.Withdraw(ctx, s.bea, id))
		}
		Refused(t, Err(s.Get(ctx, s.ada, alone)), models.KindNotFound)
		assert.True(t, Must(s.GetOrMarker(ctx, s.ada, disputed))(t).Withdrawn)
		assert.Equal(t, "It infers a diet.", s.read(s.ada, adopted).Text)
		assert.Empty(t, s.read(s.ada, adopted).Author)
		assert.Len(t, Must(s.List(ctx, s.ada, descriptions.Filter{}, models.Paging{}))(t).Items, 1)
		assert.Empty(t, s.community.TablesHolding("zqaloneqz", "zqdisputedqz"))
	})
}

func TestOnlyTheVersionsThatWereTakenUpBecomeTheCommunitys(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, ctx := start(t, dialect, `{"permissions": {"edit_description": {"conditions": []}}}`), t.Context()
		author, editor := s.bea, s.community.Member("cai").Actor()
		id := s.describe(author, "zqfirstdraftqz")
		reword := func(by models.Actor, text string) { s.edit(by, id, descriptions.Patch{Text: &text}) }
		reword(author, "Accepted words.")
		s.accept(id)
		s.edit(author, id, descriptions.Patch{Credit: new(true)})
		assert.Nil(t, s.read(author, id).Pending, "a byline is no new version")
		reword(editor, "zqeditorsqz")
		reword(author, "zqpendingqz")
		s.dissent(s.ada, id)
		s.take(s.ada, id, stances.Answer{Kind: models.StanceReject, Version: 4})

		require.NoError(t, s.Withdraw(ctx, author, id))
		assert.Equal(t, "zqeditorsqz", s.read(s.ada, id).Pending.Text)
		s.community.Write(func(tx *database.Tx) error { return s.Leave(tx, editor.ID) })
		assert.Empty(t, s.community.TablesHolding("zqfirstdraftqz", "zqeditorsqz", "zqpendingqz"))
		assert.Nil(t, s.read(s.ada, id).Pending)
		assert.Equal(t, "Accepted words.", s.read(s.ada, id).Text)

		reword(s.ada, "Later words.")
		assert.Equal(t, []int{2, 5}, lists.Map(Must(s.Versions(ctx, s.ada, id))(t), func(v descriptions.Version) int { return v.Number }))
	})
}
