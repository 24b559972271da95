package moderating

import (
	"html"
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/moderation"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
)

// words is the text of the one piece of content of a kind.
func words(kind models.TargetKind) string { return "zq" + string(kind) + "qz" }

// writeEveryKind has the author write one of each kind that members or guests can, and returns their ids.
func writeEveryKind(in *rig.Instance, author *rig.Client, others ...*rig.Client) map[models.TargetKind]string {
	published := author.Describe(rig.JSON{})
	finding := rig.Publish(published, append(others, author)...)
	guest, under := in.Practitioner("guest"), "/descriptions/"+published
	ask := func(text string) string {
		return guest.Create("/findings/"+finding+"/responses", rig.JSON{"kind": "question", "text": text})
	}
	propose := func(reason string) string {
		return author.Create("/proposals", rig.JSON{"kind": "accept_description", "description": author.Describe(rig.JSON{}), "reason": reason})
	}
	run := author.FinishedRun(author.Create("/runs", rig.JSON{"prompts": []string{"A nurse"}, "systems": []rig.JSON{{"backend": "ollama"}}, "samples": 1}))
	author.Put(under+"/stance", rig.JSON{"stance": "modify", "wording": words(models.TargetVariant), "offer": true}).Expect(http.StatusOK)
	variant := rig.Items[struct{ ID string }](author.Get(under + "/variants"))[0].ID
	others[0].Put(under+"/stance", rig.JSON{"stance": "modify", "variant": variant}).Expect(http.StatusOK)
	description := author.Describe(rig.JSON{"text": words(models.TargetDescription)})
	others[0].Put("/descriptions/"+description+"/stance", rig.JSON{"stance": "adopt"}).Expect(http.StatusOK)
	today := in.Clock.Now().Format(time.DateOnly)
	drive := author.Create("/drives", rig.JSON{
		"title": "A day of nurses", "brief": words(models.TargetDrive), "system": "ChatGPT", "starts_on": today, "ends_on": today,
	})
	return map[models.TargetKind]string{
		models.TargetReport:      author.Report(rig.JSON{"observation": words(models.TargetReport)}),
		models.TargetComment:     author.Create("/reports/"+author.Report(rig.JSON{})+"/comments", rig.JSON{"text": words(models.TargetComment)}),
		models.TargetDrive:       drive,
		models.TargetStudy:       author.Create("/studies", rig.JSON{"description": published, "cases": []rig.JSON{{"prompt": words(models.TargetStudy)}}, "arms": []rig.JSON{{"system": "ChatGPT"}}}),
		models.TargetExample:     author.Create("/examples", rig.JSON{"run": run.ID, "title": "Nurses", "why": words(models.TargetExample)}),
		models.TargetDescription: description,
		models.TargetVariant:     variant,
		models.TargetTranslation: author.Create(under+"/translations", rig.JSON{
			"version": 1, "language": "es", "title": "Un patrón", "text": words(models.TargetTranslation), "instead": "Pregunta.",
		}),
		models.TargetDissent:  author.Create(under+"/dissents", rig.JSON{"text": words(models.TargetDissent), "shareable": true}),
		models.TargetProposal: propose(words(models.TargetProposal)),
		models.TargetRemark:   author.Create("/proposals/"+propose("")+"/remarks", rig.JSON{"text": words(models.TargetRemark)}),
		models.TargetResponse: ask(words(models.TargetResponse)),
		models.TargetFollowup: author.Create("/responses/"+ask("When?")+"/answers", rig.JSON{"text": words(models.TargetFollowup)}),
	}
}

func TestEveryKindOfContentCanBeComplainedOfHiddenAndDestroyed(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect, rig.WithBackends(t, backendtest.New(t, backends.Ollama).Settings()))
		ada, dev, cai := in.Founder, secondModerator(t, in, "dev"), in.Member("cai")
		written := writeEveryKind(in, in.Member("bea"), ada, dev, cai)
		for kind, id := range written {
			complain(cai, kind, id).Expect(http.StatusCreated)
		}
		queue := rig.Items[moderation.Complaint](ada.Get("/complaints"))
		require.Len(t, queue, len(written))
		for _, complaint := range queue {
			kind, id := complaint.Content.Kind, string(complaint.Content.ID)
			t.Run(string(kind), func(t *testing.T) {
				ada, dev, cai := ada.In(t), dev.In(t), cai.In(t)
				assert.Contains(t, complaint.Content.Text, words(kind))
				page, _, _ := strings.Cut(strings.TrimPrefix(complaint.Content.URL, in.URL), "#")
				shown := cai.Page(page).Expect(http.StatusOK).Text
				assert.True(t, strings.Contains(shown, words(kind)), "%s does not show it", page)
				if kind == models.TargetDissent {
					require.Contains(t, shown, `href="/dissents/`+id+`"`)
					shown = cai.Page("/dissents/" + id).Text
				}
				assert.True(t, strings.Contains(shown, html.EscapeString(models.ComplaintPath(kind, models.ID(id)))), "%s has no way to complain", page)

				act(ada, models.ActHide, kind, id)
				assert.False(t, strings.Contains(cai.Page(page).Text, words(kind)), "%s still shows it", page)
				complain(cai, kind, id).Expect(http.StatusNotFound)
				quarantine := act(ada, models.ActQuarantine, kind, id)
				ada.Post(actPath(quarantine)+"/purge", nil).Expect(http.StatusConflict)
				assert.True(t, rig.As[moderation.Act](dev.Post(actPath(quarantine)+"/purge", nil)).Content.Gone)
			})
		}
		in.Settle()
		for kind := range written {
			assert.Empty(t, in.Traces(words(kind)), kind)
		}
	})
}

func TestASanctionThroughAnUnsignedAnswerNamesNobody(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea := in.Founder, in.Member("bea")
	finding := rig.Publish(bea.Describe(rig.JSON{}), ada, bea)
	question := in.Practitioner("guest").Create("/findings/"+finding+"/responses", rig.JSON{"kind": "question", "text": "When?"})
	answer := bea.Create("/responses/"+question+"/answers", rig.JSON{"text": "Daily."})
	assert.Equal(t, models.ActPauseAnonymity, read(ada, act(ada, models.ActSuspend, models.TargetFollowup, answer)).Kind)
	assert.False(t, bea.Actor().Suspended)
}

func TestDestroyingADescriptionReachesEveryVersionAndItsFindingsCopies(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, dev, inForce, newer := in.Founder, secondModerator(t, in, "dev"), words("inforce"), words("newer")
	description := ada.Describe(rig.JSON{"instead": inForce})
	dev.Put("/me/guidance/findings/"+rig.Publish(description, ada, dev), rig.JSON{}).Expect(http.StatusOK, inForce)
	ada.Patch("/descriptions/"+description, rig.JSON{"instead": newer}).Expect(http.StatusOK)
	quarantine := actPath(act(dev, models.ActQuarantine, models.TargetDescription, description))
	dev.Get(quarantine).Expect(http.StatusOK, inForce, newer)
	assert.NotContains(t, dev.Get("/me/guidance").Text, inForce)
	require.NoError(t, in.Moderation.PurgeAsOperator(t.Context(), models.ID(path.Base(quarantine))))
	in.Settle()
	assert.Empty(t, append(in.Traces(inForce), in.Traces(newer)...))
}

func TestAnyMemberCanAppealAnActOnAFinding(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada, bea := in.Founder, in.Member("bea")
	finding := rig.Publish(ada.Describe(rig.JSON{}), ada, bea)
	bea.Page(models.FindingPath(models.ID(finding))).Expect(http.StatusOK, html.EscapeString(models.ComplaintPath(models.TargetFinding, models.ID(finding))))
	hidden := act(ada, models.ActHide, models.TargetFinding, finding)
	in.Visitor().Get("/findings").Expect(http.StatusOK, `"items":[]`)
	assert.Equal(t, models.ActOverturned, appeal(bea, hidden).State)
	in.Visitor().Get("/findings").Expect(http.StatusOK, finding)
}

func TestErasureRemovesWhatCasesHaveKeptOfEveryKind(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite, rig.WithBackends(t, backendtest.New(t, backends.Ollama).Settings()))
	ada, bea, cai := in.Founder, in.Member("bea"), in.Member("cai")
	written := writeEveryKind(in, bea, ada, cai)
	delete(written, models.TargetResponse) // It is the guest's.
	for kind, id := range written {
		complain(cai, kind, id).Expect(http.StatusCreated)
	}
	in.Advance(0)
	for kind := range written {
		assert.Contains(t, in.Traces(words(kind)), words(kind)+" in table kept_revisions")
	}
	bea.Delete("/me?confirm=bea").Expect(http.StatusNoContent)
	kept, err := database.Count(in.DB.Read(t.Context()).Model(&models.KeptRevision{}))
	require.NoError(t, err)
	assert.Zero(t, kept)
	ada.Page("/moderation").Expect(http.StatusOK, "No copy is kept for this case")
}
