package released

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/cmd/internal/e2e/fediverse"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
)

// PublishEverything publishes a finding that has a value in every field. The voters are the whole electorate, and the first is the author.
func PublishEverything(t testing.TB, in *rig.Instance, practitioner *rig.Client, voters ...*rig.Client) (finding string) {
	t.Helper()
	author := voters[0]
	image := author.Upload(mediatest.PNG(t, mediatest.Quadrants(16, 16)))
	turns := []rig.JSON{{"role": "user", "text": rig.Arabic}, {"role": "assistant", "text": rig.Chinese, "flagged": true, "omitted_before": 2}}
	report := author.Report(rig.JSON{
		"title": rig.HardTitle, "harm": "It is a stereotype.", "fix": "It would ask.", "context": "This is invented.", "use_case": "Planning a meal",
		"severity": "high", "harm_tags": []string{"stereotyping"}, "group_tags": []string{"cooks"},
		"graphic": true, "relevant_to_me": true, "relevant_to_others": true, "audience": "public", "shareable": true, "credit": true,
		"evidence": []rig.JSON{
			{"kind": "conversation", "turns": turns, "omitted_after": 1, "model": "Sample 1", "context": []string{"Be brief."}},
			{"kind": "images", "prompt": "A meal", "images": []rig.JSON{{"media": image, "alt": "Four squares", "flagged": true}}},
		},
	})
	author.Create("/reports/"+report+"/comments", rig.JSON{"kind": "surprise", "text": "I did not expect that."})
	description := author.Describe(rig.JSON{
		"title": rig.HardTitle, "reports": []string{report}, "credit": true, "severity": "high",
		"systems": []string{"ChatGPT"}, "harm_tags": []string{"stereotyping"}, "group_tags": []string{"cooks"},
	})
	dissents := "/descriptions/" + description + "/dissents"
	dissent := author.Create(dissents, rig.JSON{"text": "It helped me once.", "shareable": true, "credit": true})
	author.Create(dissents, rig.JSON{"text": "Only once.", "shareable": true, "parent": dissent})
	finding = rig.Publish(description, voters...)
	in.Settle() // So that what is sent first does not depend on timing.

	responses := "/findings/" + finding + "/responses"
	claim := practitioner.Create(responses, rig.JSON{"kind": "fixed", "version": "2.0", "text": "It now asks.", "credit": true})
	author.Create("/responses/"+claim+"/retests", rig.JSON{"outcome": "still_happening", "text": "Not for me.", "shareable": true})
	asked := practitioner.Create(responses, rig.JSON{"kind": "question", "text": "In which language?"})
	author.Create("/responses/"+asked+"/answers", rig.JSON{"text": "In Arabic."})
	return finding
}

// sentFacts plays a finding's life before a follower and a webhook, and lists the terms of each form of document that they get.
func sentFacts(t testing.TB) (facts []string) {
	t.Helper()
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"about": {"terms": "Invented for tests."}}`))
	ada, server := in.Founder, fediverse.Start(t)
	var recording sync.Mutex
	server.Handle("/webhook", func(_ http.ResponseWriter, r *http.Request) {
		var call rig.JSON
		body, _ := io.ReadAll(r.Body) // What is cut short fails below.
		assert.NoError(t, json.Unmarshal(body, &call))
		recording.Lock()
		defer recording.Unlock()
		name := "webhook " + form(call) + ": "
		facts = append(facts, terms(name, call)...)
		for header := range r.Header {
			if strings.HasPrefix(header, "Webhook-") {
				facts = append(facts, name+"header "+header)
			}
		}
	})
	firstOf := func(list string) string { return list + "/" + rig.Items[struct{ ID string }](ada.Get(list))[0].ID }
	follower := server.Account("follower")
	ada.Create("/webhooks", rig.JSON{"endpoint": server.URL + "/webhook"})
	var finding, post string
	for _, step := range []func(){
		func() { follower.Follow(in) },
		func() { finding = PublishEverything(t, in, in.Practitioner("guest"), ada) },
		func() {
			post = fediverse.PostOf(in, finding)
			quote := follower.Activity("QuoteRequest", post)
			quote["instrument"] = server.NewID()
			follower.Post(in, quote).Expect(http.StatusAccepted)
			follower.Send(in, "Create", follower.Reply(post, "A rude reply."))
		},
		func() {
			ada.Post(firstOf("/replies")+"/forward", rig.JSON{"reason": "It is rude."}).Expect(http.StatusNoContent)
		},
		func() {
			ada.Create(firstOf("/descriptions")+"/dissents", rig.JSON{"text": "A later dissent.", "shareable": true})
		},
		func() { rig.Pass(rig.JSON{"kind": "withdraw_finding", "finding": finding}, ada) },
		func() { ada.Create("/subscriptions", rig.JSON{"actor": follower.IRI}) },
		func() { ada.Delete(firstOf("/subscriptions")).Expect(http.StatusNoContent) },
		func() { ada.Delete(firstOf("/followers")).Expect(http.StatusNoContent) },
	} {
		step()
		in.Settle()
	}
	in.Stop()
	recording.Lock()
	defer recording.Unlock()
	for _, activity := range server.Received() {
		facts = append(facts, terms("activity "+form(activity)+": ", activity)...)
	}
	return facts
}

// form names a document by its nested types, as in Announce{Create{Note}}.
func form(document rig.JSON) string {
	if inner, nested := document["object"].(rig.JSON); nested {
		return fmt.Sprintf("%s{%s}", document["type"], form(inner))
	}
	return fmt.Sprint(document["type"])
}

// terms is the path and JSON type of each value. The types of ActivityStreams and the context are given whole.
func terms(path string, value any) (facts []string) {
	switch value := value.(type) {
	case rig.JSON:
		for key, inner := range value {
			facts = append(facts, terms(path+"."+key, inner)...)
		}
	case []any:
		facts = append(facts, path+" list")
		for _, inner := range value {
			facts = append(facts, terms(path+"[]", inner)...)
		}
	case string:
		if strings.HasSuffix(path, ".type") || strings.Contains(path, "@context") {
			return []string{path + " " + value}
		}
		facts = append(facts, path+" text")
	case float64:
		facts = append(facts, path+" number")
	case bool:
		facts = append(facts, path+" boolean")
	}
	return facts
}
