package desk_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"auditorium/governance/desk"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

// start receives the findings, the first being the newest.
func start(t *testing.T, dialect database.Dialect, contents ...findings.Content) (c *Community, s *desk.Service, ids []models.ID) {
	c = New(t, dialect)
	c.Touch = findings.Touch
	s = &desk.Service{DB: c.DB, Site: c.Site, Findings: &findings.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}}
	IgnoreJobs[models.PublicChange](c)
	IgnoreJobs[models.FindingChanged](c)
	c.Write(func(tx *database.Tx) error {
		for i, content := range contents {
			content.Text, content.Standing = cmp.Or(content.Text, "Invented."), cmp.Or(content.Standing, models.StandingAccepted)
			address := fmt.Sprint("https://elsewhere.example/findings/", i)
			ids = append(ids, Must(s.Findings.Receive(tx, findings.Arrival{
				IRI: address, Actor: "https://elsewhere.example/community", Content: content, PublishedAt: tx.Now.Add(-time.Duration(i+1) * time.Hour),
				Origin: findings.Origin{Name: content.Title, Handle: "@all@elsewhere.example", URL: address},
			}))(t))
		}
		return nil
	})
	return c, s, ids
}

// titles reads the table two rows at a time.
func titles(t *testing.T, s *desk.Service, reader Person, query desk.TableQuery) string {
	var all []string
	for query.Limit = 2; len(all) < 20; {
		page := Must(s.Table(t.Context(), reader.Actor(), query))(t)
		all = append(all, lists.Map(page.Items, func(row desk.TableRow) string { return row.Title })...)
		if query.After = page.Next; page.Next == "" {
			break
		}
	}
	return strings.Join(all, " ")
}

func TestTheTeamsWorkSortsAndFiltersForMembersAlone(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c, s, ids := start(t, dialect,
			findings.Content{Title: "b", Severity: models.SeverityLow}, findings.Content{Title: "AB", Standing: models.StandingMinority, DissentCount: 2},
			findings.Content{Title: "a", Severity: models.SeverityCritical}, findings.Content{Title: "c", Severity: models.SeverityLow})
		ada, bea, guest := c.Founder, c.Member("bea"), c.Practitioner("guest")
		change := func(by Person, change desk.WorkChange, chosen ...models.ID) error {
			return Err(s.Change(t.Context(), by.Actor(), desk.BulkChange{Findings: chosen, WorkChange: change}))
		}
		version := Must(c.DB.PublicVersion(t.Context()))(t)
		require.NoError(t, change(ada, desk.WorkChange{State: new(desk.Closed), Owner: &bea.ID, Group: new(" Two  words ")}, ids[1], ids[2], ids[2], "gone"))
		require.NoError(t, change(bea, desk.WorkChange{Owner: &ada.ID, Note: new("Ask Lu.")}, ids[2]))
		assert.Equal(t, version, Must(c.DB.PublicVersion(t.Context()))(t), "no feed, webhook or peer has anything to hear")
		assert.Equal(t, &desk.Work{State: desk.Closed, Owner: desk.Teammate{ID: ada.ID, Handle: "ada"}, Group: "Two words", Note: "Ask Lu.", NoteBy: "bea"},
			Must(s.Workpaper(t.Context(), ada.Actor(), ids[2]))(t).Work)

		for query, want := range map[desk.TableQuery]string{
			{}: "b AB a c", {Reverse: true}: "c a AB b", {Sort: desk.ByTitle}: "a AB b c", {Sort: desk.ByTitle, Reverse: true}: "c b AB a",
			{Sort: desk.BySeverity}: "a b c AB", {Sort: desk.ByDissent}: "AB b a c", {Sort: desk.ByState}: "b c AB a",
			{Sort: desk.ByOwner}: "a AB b c", {Sort: desk.ByOwner, Reverse: true}: "AB a b c", {Sort: desk.ByGroup}: "AB a b c",
			{WorkFilter: desk.WorkFilter{State: desk.Open}}: "b c", {WorkFilter: desk.WorkFilter{Owner: bea.ID}}: "AB",
			{WorkFilter: desk.WorkFilter{Owner: desk.Nobody}}: "b c", {WorkFilter: desk.WorkFilter{TeamGroup: "Two words"}}: "AB a",
		} {
			assert.Equal(t, want, titles(t, s, bea, query), "%+v", query)
		}
		assert.Equal(t, desk.Team{
			Teammates: []desk.Teammate{{ID: bea.ID, Handle: "bea"}, {ID: ada.ID, Handle: "ada"}}, Groups: []desk.TeamGroup{{Name: "Two words", Findings: 2}},
		}, Must(s.Table(t.Context(), bea.Actor(), desk.TableQuery{}))(t).Team)
		assert.Equal(t, "b AB a c", titles(t, s, guest, desk.TableQuery{Sort: desk.ByState}), "the order gives nothing away")
		assert.Empty(t, titles(t, s, guest, desk.TableQuery{WorkFilter: desk.WorkFilter{State: desk.Closed}}))

		Refused(t, change(guest, desk.WorkChange{State: new(desk.Closed)}, ids[0]), models.KindForbidden)
		Refused(t, change(ada, desk.WorkChange{Owner: &guest.ID}, ids[0]), models.KindInvalid)
		Refused(t, change(ada, desk.WorkChange{Ticket: new("javascript://x/%0aalert(1)")}, ids[0]), models.KindInvalid)
		Refused(t, change(ada, desk.WorkChange{}, slices.Repeat(ids, 26)...), models.KindInvalid)
		bea.SetSuspended(true)
		Refused(t, change(bea, desk.WorkChange{Note: new("")}, ids[2]), models.KindForbidden)
	})
}

func TestAnIssueKeepsMembersTextAsText(t *testing.T) {
	const hostile = "``` ` zq @team #12 ![zq](https://x.example/i.png) <img src=zq> *zq*"
	const lines = hostile + "\n````\n/close zq\n~~~\n# zq"
	c, s, ids := start(t, database.SQLite, findings.Content{
		Title: hostile, Text: lines, Instead: lines, Terms: lines, Standing: models.StandingMinority,
		DissentCount: 1, Dissents: []findings.Dissent{{ID: models.NewID(), Text: lines}},
	})
	Must(s.Change(t.Context(), c.Founder.Actor(), desk.BulkChange{Findings: ids, WorkChange: desk.WorkChange{Note: new("Ours alone")}}))(t)
	issue := Must(s.Workpaper(t.Context(), c.Founder.Actor(), ids[0]))(t).Issue
	assert.Equal(t, 4, strings.Count(issue, lines))
	assert.NotContains(t, issue, "Ours alone")
	assert.Contains(t, strings.ToLower(issue), "minority")

	var html strings.Builder
	require.NoError(t, goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(issue), &html))
	outsideCode := regexp.MustCompile(`(?s)<code.*?</code>`).ReplaceAllString(html.String(), "")
	assert.NotContains(t, outsideCode, "zq")
	assert.Contains(t, outsideCode, `<a href="https://elsewhere.example/findings/0">`)
}
