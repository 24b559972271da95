package reports_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/discussion"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestTheAudienceIsTheAuthors(t *testing.T) {
	s, ctx := start(t, database.SQLite), t.Context()
	readers := map[models.Audience][]models.Actor{
		models.AudiencePrivate: {s.bea}, models.AudienceMembers: {s.bea, s.ada, s.cai}, models.AudiencePublic: {s.bea, s.ada, s.cai, s.guest, Visitor},
	}
	id, missing := s.file(s.bea, reports.Filing{}), Err(s.Get(ctx, s.cai, "nothing"))
	Refused(t, missing, models.KindNotFound)
	assert.Equal(t, models.AudienceMembers, s.read(s.bea, id).Audience)
	for _, audience := range []models.Audience{models.AudiencePublic, models.AudienceMembers, models.AudiencePrivate} {
		s.revise(s.bea, id, showTo(audience))
		for _, viewer := range readers[models.AudiencePublic] {
			err, may := Err(s.Get(ctx, viewer, id)), slices.Contains(readers[audience], viewer)
			assert.Equal(t, may, err == nil, "%s, as %s", audience, viewer.Handle)
			assert.Equal(t, may, slices.Contains(s.listed(viewer, reports.Filter{System: "OpenAI"}), id))
			if !may {
				assert.Equal(t, missing, err, "it looks as if it did not exist")
			}
		}
	}
	Refused(t, Err(s.Revise(ctx, s.ada, id, showTo(models.AudiencePublic))), models.KindNotFound)
	Refused(t, Err(s.Revise(ctx, s.ada, s.file(s.bea, reports.Filing{}), showTo(models.AudiencePublic))), models.KindForbidden)
}

func TestAnonymousStaysAnonymous(t *testing.T) {
	s := start(t, database.SQLite)
	public := func(anonymous, credit bool) models.ID {
		return s.file(s.bea, reports.Filing{Audience: models.AudiencePublic, Anonymous: anonymous, Credit: credit})
	}
	named, credited, anonymous := public(false, false), public(false, true), public(true, true)
	assert.Equal(t, "bea", s.read(s.cai, named).Author)
	assert.Empty(t, s.read(s.guest, named).Author)
	assert.Equal(t, "bea", s.read(Visitor, credited).Author)
	assert.Equal(t, models.Byline{Anonymous: true}, s.read(s.ada, anonymous).Byline)
	assert.Equal(t, models.Byline{Anonymous: true, Mine: true}, s.read(s.bea, anonymous).Byline)

	assert.False(t, s.revise(s.bea, credited, reports.Patch{Anonymous: new(true)}).Credit)
	assert.Equal(t, models.Byline{Anonymous: true}, s.read(Visitor, credited).Byline)
}

func TestConsentNeedsThePublicAudienceAndEndsWithIt(t *testing.T) {
	s := start(t, database.SQLite)
	Refused(t, Err(s.tryFiling(s.bea, reports.Filing{Shareable: true})), models.KindInvalid, "shareable")
	id := s.file(s.bea, reports.Filing{Audience: models.AudiencePublic, Shareable: true})
	assert.False(t, s.revise(s.bea, id, showTo(models.AudienceMembers)).Shareable)
	assert.False(t, s.revise(s.bea, id, showTo(models.AudiencePublic)).Shareable, "widening it again does not bring consent back")
}

func TestAnAuthorMayChangeTheirMind(t *testing.T) {
	s, ctx := start(t, database.SQLite), t.Context()
	id := s.file(s.bea, reports.Filing{ReportContent: models.ReportContent{Observation: "zqfirstqz"}, Audience: models.AudiencePublic})
	assert.Equal(t, 1, s.revise(s.bea, id, reports.Patch{Observation: new("zqfirstqz"), Anonymous: new(true)}).Revision)
	assert.Equal(t, 2, s.revise(s.bea, id, reports.Patch{Observation: new("zqsecondqz")}).Revision)
	Refused(t, Err(s.Revise(ctx, s.bea, id, reports.Patch{Title: new("")})), models.KindInvalid, "title")
	revisions := Must(s.Revisions(ctx, s.bea, id))(t)
	require.Len(t, revisions, 2)
	assert.Equal(t, "zqfirstqz", revisions[1].Observation)
	Refused(t, Err(s.Revisions(ctx, s.ada, id)), models.KindForbidden)
	Refused(t, s.Withdraw(ctx, s.cai, id), models.KindForbidden)
	talk := discussion.Service{DB: s.Service.DB, Site: s.Service.Site, Policy: s.Service.Policy, Reports: s.Service}
	Must(talk.Write(ctx, s.cai, id, discussion.Remark{Text: "zqcommentqz"}))(t)
	Must(talk.Verify(ctx, s.cai, id, models.Assessment{Clear: true, Understood: true}))(t)

	bea := s.Person(s.bea.ID)
	bea.SetSuspended(true)
	s.revise(bea.Actor(), id, showTo(models.AudienceMembers))
	Refused(t, Err(s.Revise(ctx, bea.Actor(), id, showTo(models.AudiencePublic))), models.KindForbidden)
	require.NoError(t, s.Withdraw(ctx, bea.Actor(), id))
	assert.Empty(t, s.TablesHolding("zqfirstqz", "zqsecondqz", "zqcommentqz"))
}

func TestTheCharterCanAskMoreOfASharedReport(t *testing.T) {
	s := start(t, database.SQLite, `{"content": {"required_fields": ["harm", "group_tags"], "widest_audience": "members"}}`)
	private, age := s.file(s.bea, reports.Filing{Audience: models.AudiencePrivate}), []models.Tag{"age"}
	Refused(t, Err(s.Revise(t.Context(), s.bea, private, showTo(models.AudienceMembers))), models.KindInvalid, "harm: ", "group_tags: ")
	tooWide := reports.Patch{Audience: new(models.AudiencePublic), Harm: new("It stings."), GroupTags: &age}
	Refused(t, Err(s.Revise(t.Context(), s.bea, private, tooWide)), models.KindForbidden, "no wider")

	// A description stands in place of the harm.
	description := s.describe(s.cai, "Guessing from a name", "It infers a diet.", "Ask first.")
	s.file(s.bea, reports.Filing{ReportContent: models.ReportContent{GroupTags: age}, Descriptions: []models.ID{description}})
}
