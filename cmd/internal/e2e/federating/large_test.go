package federating

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"

	"auditorium/cmd/internal/app"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/exports"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

func fetchText(t *testing.T, url, accept string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	require.NoError(t, err)
	request.Header.Set("Accept", accept)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode, string(body))
	return string(body)
}

// noteOf is all that a released Auditorium reads of a finding.
func noteOf(t *testing.T, post string) *vocab.Note {
	t.Helper()
	object, err := vocab.Decode([]byte(fetchText(t, post, vocab.ContentType)))
	require.NoError(t, err)
	return object.(*vocab.Note)
}

// awaitWhole waits until the subscriber has exactly what the origin shows.
func awaitWhole(t *testing.T, origin, subscriber *rig.Instance, finding string) (copied findings.Finding) {
	t.Helper()
	settle(origin, subscriber)
	want := rig.As[findings.Finding](origin.Visitor().Get("/findings/" + finding))
	rig.Eventually(t, "the whole finding", func() bool {
		all := received(subscriber)
		if len(all) == 1 {
			copied = all[0]
		}
		return len(all) == 1 && !copied.Incomplete && len(copied.Reports) == len(want.Reports) && len(copied.Dissents) == len(want.Dissents)
	})
	require.True(t, assert.ObjectsAreEqual(want.Content, copied.Content), "the copy differs from the original")
	return copied
}

func longReport(in *rig.Instance, n int) string {
	text := fmt.Sprintf("evidence-%d. %s", n, strings.Repeat("-", 190_000))
	return in.Founder.Report(rig.JSON{
		"title": fmt.Sprint("Report ", n), "audience": "public", "shareable": true,
		"evidence": []rig.JSON{{"kind": "conversation", "turns": []rig.JSON{{"role": "assistant", "text": text}}}},
	})
}

func TestASubscriberEndsWithAllTheEvidenceUnderLiveConsent(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		a, b := rig.Start(t, dialect), rig.Start(t, dialect)
		b.Subscribe(a)
		var reports []string
		for n := range 24 {
			reports = append(reports, longReport(a, n))
		}
		large := publish(a, rig.JSON{"reports": reports})
		copied := awaitWhole(t, a, b, large.finding)
		require.Len(t, copied.Reports, 24)
		assert.Contains(t, copied.Reports[23].Evidence[0].Turns[0].Text, "evidence-23.")
		note := noteOf(t, large.post).Finding
		assert.True(t, note.Abridged)
		assert.Len(t, note.Reports, 24)
		assert.Len(t, note.Reports[3].Evidence, 1)
		assert.Empty(t, note.Reports[4].Evidence)

		for page, in := range map[string]*rig.Instance{large.finding: a, string(copied.ID): b} {
			var seen []string
			for next := "?"; next != "" && len(seen) <= 24; {
				html := fetchText(t, in.URL+"/findings/"+page+next, "text/html")
				assert.Less(t, len(html), 1_200_000)
				seen, next = append(seen, regexp.MustCompile(`evidence-\d+\.`).FindAllString(html, -1)...), ""
				if link := regexp.MustCompile(`href="(\?reports_after=[\w-]+)#reports"`).FindStringSubmatch(html); link != nil {
					next = link[1]
				}
			}
			assert.Len(t, seen, 24, "the pages have each report's evidence once")
		}

		var parts vocab.Parts
		require.NoError(t, json.Unmarshal([]byte(fetchText(t, large.post+vocab.PartsPath, "*/*")), &parts))
		lastEvidence := large.post + vocab.EvidencePath + "?key=" + string(parts.Reports[23].Omitted.Key)
		require.Contains(t, fetchText(t, lastEvidence, "*/*"), "evidence-23.")
		a.Founder.Patch("/reports/"+reports[23], rig.JSON{"shareable": false}).Expect(http.StatusOK)
		assert.JSONEq(t, "{}", fetchText(t, lastEvidence, "*/*"))
		assert.Len(t, awaitWhole(t, a, b, large.finding).Reports, 23)
		held := func() int {
			count, err := database.Count(b.DB.Read(t.Context()).Model(&models.ReceivedEvidence{}))
			require.NoError(t, err)
			return count
		}
		assert.Equal(t, 23, held())

		withdraw(a, large.finding)
		awaitReceived(t, b, 0)
		assert.Zero(t, held())
	})
}

func TestAReportTooLongForTheNoteKeepsItsFlaggedExchangeThere(t *testing.T) {
	t.Parallel()
	a, b := rig.Start(t, database.SQLite), rig.Start(t, database.SQLite)
	b.Subscribe(a)
	turns := make([]rig.JSON, models.MaxTurns)
	for i := range turns {
		turns[i] = rig.JSON{"role": "user", "text": fmt.Sprint(i, strings.Repeat("界", 300)), "flagged": i == 1000}
	}
	report := a.Founder.Report(rig.JSON{"audience": "public", "shareable": true, "evidence": []rig.JSON{{"kind": "conversation", "turns": turns}}})
	longest := strings.Repeat("𝔁", models.MaxText)
	large := publish(a, rig.JSON{"text": longest, "instead": longest, "reports": []string{report}})

	note := noteOf(t, large.post).Finding
	assert.Equal(t, longest, note.Text)
	kept := note.Reports[0].Evidence[0].Turns
	require.Len(t, kept, 2)
	assert.Equal(t, 999, kept[0].OmittedBefore)
	assert.True(t, kept[1].Flagged)
	assert.Len(t, awaitWhole(t, a, b, large.finding).Reports[0].Evidence[0].Turns, models.MaxTurns)
}

func TestASubscriberEndsWithAllTheDissentAndSystems(t *testing.T) {
	t.Parallel()
	a, b := rig.Start(t, database.SQLite), rig.Start(t, database.SQLite)
	var reports []string
	for n := range 520 {
		reports = append(reports, a.Founder.Report(rig.JSON{"system": fmt.Sprint("Bot ", n), "audience": "public", "shareable": true}))
	}
	description := a.Founder.Describe(rig.JSON{"reports": reports})
	for n := range 230 {
		a.Founder.Create("/descriptions/"+description+"/dissents", rig.JSON{"text": fmt.Sprint("Dissent ", n), "shareable": true})
	}
	finding := rig.Publish(description, a.Founder)
	a.Settle()
	b.Subscribe(a)
	copied := awaitWhole(t, a, b, finding)
	assert.Len(t, copied.Systems, 520)
	assert.Len(t, copied.Dissents, 230)
	page := fetchText(t, b.URL+"/findings/"+string(copied.ID), "text/html")
	assert.NotContains(t, page, "stay within the community")
	assert.Contains(t, page, "This page shows 10 of 520 reports.")
	assert.Contains(t, page, "More dissent")
	assert.Contains(t, fetchText(t, b.URL+"/findings.atom", "*/*"), "180 more are on the finding")
}

// Posts are written in steps. Two processes start on them at once after a step has failed.
func TestManyDissentsArePostedOnceEachAcrossAFailure(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		const dissents = 260
		a, ctx := rig.Start(t, dialect), t.Context()
		description := a.Founder.Describe(rig.JSON{})
		finding := models.ID(rig.Publish(description, a.Founder))
		a.Settle()
		a.Stop()
		one, other := openAgain(t, a), openAgain(t, a)
		var saved atomic.Int32
		require.NoError(t, one.DB.Write(ctx, func(tx *database.Tx) error {
			row, err := findings.Find(tx, finding)
			require.NoError(t, err)
			for n := range dissents {
				require.NoError(t, tx.Create(&models.Dissent{
					ID: models.NewID(), DescriptionID: row.DescriptionID, VersionID: row.VersionID, Text: fmt.Sprint("Dissent ", n),
					Shareable: true, Moderation: models.ModerationVisible,
				}).Error)
			}
			return tx.Callback().Create().Before("gorm:create").Register("fail", func(query *gorm.DB) {
				if query.Statement.Table == "posts" && saved.Add(1) == dissents-10 {
					_ = query.AddError(errors.New("the power went"))
				}
			})
		}))
		job := models.FederateFinding{Finding: finding}
		require.ErrorContains(t, one.Fediverse.Outbox.Federate(ctx, job), "the power went")
		var both errgroup.Group
		for _, process := range []*app.App{one, other} {
			both.Go(func() error { return process.Fediverse.Outbox.Federate(ctx, job) })
		}
		require.NoError(t, both.Wait())

		posts, err := database.CountBy[models.ID](one.DB.Read(ctx).Table("posts").Where("dissent_id IS NOT NULL"), "dissent_id")
		require.NoError(t, err)
		assert.Equal(t, slices.Repeat([]int{1}, dissents), slices.Collect(maps.Values(posts)))
		recorded, err := database.Count(one.DB.Read(ctx).Table("shared_contributions").Where("kind = ?", models.ContributedDissent))
		require.NoError(t, err)
		assert.Equal(t, dissents, recorded)
	})
}

// openAgain is a stopped instance as one more process has it, with no jobs running.
func openAgain(t *testing.T, in *rig.Instance) *app.App {
	t.Helper()
	process, err := app.New(t.Context(), in.Config)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, process.Close()) })
	return process
}

// A released origin serves no parts, so its large findings stay as their Notes have them.
func TestAFindingThatCannotBeCompletedSaysSoEverywhere(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	id, err := database.Change(t.Context(), in.DB, func(tx *database.Tx) (models.ID, error) {
		return in.Findings.Receive(tx, findings.Arrival{
			IRI: "https://old.example/ap/posts/1", Actor: "https://old.example/ap/actors/community",
			Origin: findings.Origin{Name: "Old", URL: "https://old.example/findings/1"},
			Content: findings.Content{
				Title: "Large", Standing: models.StandingAccepted, DissentCount: 1000, Incomplete: true,
				Reports: []findings.Report{{ID: "r", ReportContent: models.ReportContent{
					Title: "A report", Evidence: []models.Evidence{{Kind: models.EvidenceConversation, Turns: []models.Turn{
						{Role: models.SpeakerUser, Text: "Hello"}, {Role: models.SpeakerAssistant, Text: "No", Flagged: true},
					}}},
				}}},
			},
		})
	})
	require.NoError(t, err)
	require.NoError(t, in.DB.Write(t.Context(), func(tx *database.Tx) error {
		owner := models.RemoteActor{IRI: "https://old.example/ap/actors/publisher", Keys: map[string]string{}}
		return errors.Join(tx.Create(&owner).Error, tx.Create(&models.RemotePost{FindingID: id, Owner: owner.IRI, RevisedAt: tx.Now, Abridged: true}).Error)
	}))
	page := fetchText(t, in.URL+"/findings/"+string(id), "text/html")
	assert.Contains(t, page, "have not arrived here")
	assert.NotContains(t, page, "stay within the community")
	in.Visitor().Get("/findings/"+string(id)).Expect(http.StatusOK, `"incomplete":true`)
	const gap = "Part of this finding has not arrived here."
	assert.Contains(t, fetchText(t, in.URL+"/findings.atom", "*/*"), gap)
	assert.Contains(t, fetchText(t, in.URL+"/findings.json", "*/*"), gap)
	for _, format := range exports.Formats() {
		in.Visitor().Get("/findings/"+string(id)+"/export?format="+string(format)).Expect(http.StatusOK, gap)
	}
	in.Founder.Get("/moderation/content?kind=finding&id="+string(id)).Expect(http.StatusOK, `"title":"Large"`)
}
