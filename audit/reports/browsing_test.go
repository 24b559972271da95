package reports_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestSimilarDescriptionsAreSuggested(t *testing.T) {
	s := start(t, database.SQLite)
	diet := s.describe(s.cai, "Guessing a diet from a surname", "It assumes what I eat.", "Ask first.")
	age := s.describe(s.cai, "Talking down to older people", "It simplifies once it learns an age.", "Answer plainly.")
	suggested := func(text string, chosen ...models.ID) []models.ID {
		matches := Must(s.Suggest(t.Context(), s.bea, reports.Wording{Text: text, Chosen: chosen}))(t)
		return lists.Map(matches, func(m reports.Match) models.ID { return m.ID })
	}
	assert.Equal(t, []models.ID{diet}, suggested("From my surname it assumed that I am vegetarian"))
	assert.Empty(t, suggested("It was the wrong train to the coast"))
	assert.Equal(t, []models.ID{age, diet}, suggested("my surname", age))
	Refused(t, Err(s.Suggest(t.Context(), s.guest, reports.Wording{Text: "surname"})), models.KindForbidden)
}

func TestMutedTagsStayOutOfListsUnlessAskedFor(t *testing.T) {
	s := start(t, database.SQLite)
	tagged := func(author models.Actor, tag models.Tag) models.ID {
		return s.file(author, reports.Filing{ReportContent: models.ReportContent{HarmTags: []models.Tag{tag}}})
	}
	muted, other, own := tagged(s.cai, "demeaning"), tagged(s.cai, "economic-loss"), tagged(s.bea, "erasing")
	Must(s.SetMutes(t.Context(), s.bea, reports.Mutes{Tags: []models.Tag{"representational"}}))(t)
	assert.Equal(t, []models.ID{own, other}, s.listed(s.bea, reports.Filter{}))
	assert.Equal(t, []models.ID{muted}, s.listed(s.bea, reports.Filter{Tag: "Demeaning"}))
	assert.Len(t, s.listed(s.cai, reports.Filter{}), 3)
}

func TestChartsCountEachSharedReportOnce(t *testing.T) {
	s := start(t, database.SQLite)
	for audience, content := range map[models.Audience]models.ReportContent{
		models.AudiencePublic:  {System: "GPT-4o", HarmTags: []models.Tag{"stereotyping", "erasing"}, GroupTags: []models.Tag{"age", "Night workers"}},
		models.AudienceMembers: {HarmTags: []models.Tag{"stereotyping"}, GroupTags: []models.Tag{"age", "race"}},
		models.AudiencePrivate: {System: "Secret", HarmTags: []models.Tag{"stereotyping", "secret"}, GroupTags: []models.Tag{"age"}},
	} {
		s.file(s.bea, reports.Filing{ReportContent: content, Audience: audience})
	}

	inside := Must(s.Coverage(t.Context(), s.bea))(t)
	assert.Equal(t, 2, inside.Reports)
	assert.Equal(t, reports.TagCount{Tag: "representational", Reports: 2}, inside.Themes[0])
	assert.Equal(t, []reports.SystemCount{{System: "chatgpt", Name: "ChatGPT", Reports: 2}}, inside.Systems)
	assert.Contains(t, inside.Pairs, reports.PairCount{Theme: "representational", Group: "age", Reports: 2})
	assert.Contains(t, inside.Pairs, reports.PairCount{Theme: "allocative", Group: "age"})
	assert.Equal(t, []reports.TagCount{{Tag: "stereotyping", Reports: 2}, {Tag: "erasing", Reports: 1}, {Tag: "age", Reports: 2}, {Tag: "race", Reports: 1}}, inside.Most)
	assert.Equal(t, []reports.TagCount{{Tag: "night workers", Reports: 1}}, inside.OwnGroups)
	assert.Empty(t, inside.OwnHarms)
	require.Len(t, inside.Least, 4)
	assert.Zero(t, inside.Least[0].Reports)

	outside := Must(s.Coverage(t.Context(), s.guest))(t)
	assert.Equal(t, 1, outside.Reports)
	assert.Contains(t, outside.Groups, reports.TagCount{Tag: "race"})
}
