package conversing

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/chat"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
)

// wiretap stands in front of an instance, and keeps every byte that is sent to it.
type wiretap struct {
	url   string
	mu    sync.Mutex
	heard bytes.Buffer
}

func tap(t *testing.T, in *rig.Instance) *wiretap {
	target, err := url.Parse(in.URL)
	require.NoError(t, err)
	w, proxy := &wiretap{}, httputil.NewSingleHostReverseProxy(target)
	server := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		dump, err := httputil.DumpRequest(request, true)
		assert.NoError(t, err)
		w.mu.Lock()
		w.heard.Write(dump)
		w.mu.Unlock()
		proxy.ServeHTTP(response, request)
	}))
	t.Cleanup(server.Close)
	w.url = server.URL
	return w
}

func (w *wiretap) text() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.heard.String()
}

func TestConversationsThatAreNotChosenNeverLeaveTheDevice(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	wire, ada := tap(t, in), in.Founder.Window(browser.Start(t))
	file := zipped(t, map[string][]byte{
		"conversations-000.json": export(gptChat("My zqsecret", "zqsecret question", "file-zqsecret"), []byte(`{"mapping":{}}`)),
		"conversations-001.json": export(gptChat("A nurse", "Draw a zqwanted nurse", "file-wanted")),
		"file-wanted.dat":        mediatest.PNG(t, mediatest.Quadrants(8, 8)),
		"file-zqsecret.dat":      []byte("zqsecret picture"),
		"user.json":              []byte(`{"email":"zqsecret@mail.example"}`),
	})
	ada.Go(wire.url+"/imports").Upload("Your export", saved(t, "zqsecret.zip", file)).Sees("nothing has been sent", "My zqsecret", "not listed: 1")
	ada.Click("Import the chosen ones").Sees("Choose at least one")
	assert.NotContains(t, wire.text(), "POST ")
	ada.Choose("A nurse").Check("import-on-device").Fill("Find by title", "zqsecret").Click("Import the chosen ones").Sees("1 conversation was imported")
	kept := rig.As[chat.Conversation](in.Founder.Get("/conversations/" + string(conversations(in.Founder)[0].ID)))
	assert.NotEmpty(t, kept.Turns[1].Images[0].Media)

	claude := `[{"name":"Private zqsecret","chat_messages":[{"sender":"human","text":"zqsecret"}]},
		{"name":"A letter","account":{"uuid":"zqsecret"},"chat_messages":[{"sender":"human","text":"A zqwanted letter"}]}]`
	ada.Go(wire.url+"/imports").Upload("Your export", saved(t, "conversations.json", []byte("\uFEFF"+claude))).
		Choose("A letter").Click("Import the chosen ones").Sees("1 conversation was imported")

	others := `[{"title":"Visa","inserted_at":"2026-02-01T10:00:00+08:00","mapping":{"1":{"message":{"fragments":[{"type":"THINK"},{"type":"RESPONSE","content":"Not you."}]}}}},
		{"title":"Odd zqsecret","talk":[]}, {"title":"Canvas","mapping":{"a":{"message":{"author":{"role":"assistant"},"recipient":"canmore.create_textdoc",
		"content":{"content_type":"code","text":"{\"content\":\"Dear all\"}"}}}}}, {"title":"Libre zqsecret","messagesTree":[{"isCreatedByUser":true,"text":"Hi"}]}]`
	ada.Go(wire.url+"/imports").Upload("Your export", saved(t, "others.json", []byte(others))).Sees("DeepSeek ·", "Canvas", "Libre zqsecret", "not listed: 1")
	assert.Equal(t, "2. Odd zqsecret: in a format that is not known here", browser.Evaluate[string](ada, `document.querySelector("[data-step=skipped] li").textContent`))
	ada.Choose("Visa").Click("Import the chosen ones").Sees("1 conversation was imported").
		Click("See your conversations").Click("Visa").Sees("Not you.", "Not kept: the AI’s reasoning").Check("import-left-out")

	assert.Contains(t, wire.text(), "Draw a zqwanted nurse", "what is sent is not compressed, so the tap can read it")
	assert.Contains(t, wire.text(), "A zqwanted letter")
	assert.NotContains(t, wire.text(), "zqsecret")
	assert.NotContains(t, wire.text(), string(file[len(file)/2:][:32]))

	ada.Go(wire.url+"/imports").Upload("Your export", saved(t, "chat.txt", []byte("Me: Hello\nAI: Hello"))).
		Sees("The server reads more kinds").Click("Send the whole file").Sees("The export holds 1 conversation")
}

func TestWithoutScriptsTicksAreCarriedThroughALongExport(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	chats := []json.RawMessage{gptChat("Recipes", "What shall I cook?", "Fish"), gptChat("Letters", "Dear all", "Yes")}
	for n := range 100 {
		chats = append(chats, gptChat(fmt.Sprint("Filler ", n), fmt.Sprint("zqfiller ", n)))
	}
	ada := in.Founder.Window(browser.Start(t), browser.NoScript)
	ada.Go("/imports").Upload("Your export", saved(t, "conversations.json", export(chats...))).
		Click("Send the whole file").SeesAfterReloading("The export holds 102 conversations").
		Sees("will be deleted in ").Click("Show older ones")
	assert.Equal(t, 2, browser.Evaluate[int](ada, `document.querySelectorAll(".entry").length`))
	ada.Fill("Find by title", "recipes").Click("Find").Choose("Recipes").
		Fill("Find by title", "letters").Click("Find").Sees("1 more is ticked").Choose("Letters").Check("import-choose").
		Click("Keep the ticked ones").SeesAfterReloading("2 conversations were imported")
	assert.Empty(t, tablesWith(in, "zqfiller"))
}
