package capturing

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/chat"
	"auditorium/audit/guidance"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/testenv"
	"auditorium/models"
	"auditorium/web/extension"
)

// installed is a member who has downloaded the extension from their instance and paired it.
type installed struct {
	*rig.Client
	chromium *browser.Browser
	tab      *browser.Person
	site     string
}

func install(t *testing.T) installed {
	in := rig.Start(t, database.SQLite)
	site := chatSite(t)
	chromium := browser.StartWithExtension(t, unpack(t, download(in.Visitor(), "chromium")))
	ada := installed{in.Founder, chromium, in.Founder.Window(chromium), site}
	ada.open("/other.html").Sees("not connected").DoesNotSee("People like you")
	pair(ada.tab, in.URL)
	return ada
}

func (m installed) open(path string) *browser.Person {
	return m.chromium.OpenExtension(m.tab.Go(m.site + path))
}

// save presses Save, and checks that what was saved is what the popup showed.
func (m installed) save(t *testing.T, popup *browser.Person) chat.Conversation {
	popup.Sees("This is all that will be saved")
	shown := browser.Evaluate[[]string](popup, `[...document.querySelectorAll("#preview .verbatim")].map((p) => p.textContent)`)
	popup.Click("Save it privately").Sees("It is saved", "What should it stop doing?")
	saved := latest(m.Client)
	assert.Equal(t, shown, lists.Map(saved.Turns, func(turn chat.Turn) string { return turn.Text }))
	return saved
}

func (m installed) saveAll(t *testing.T, path string) chat.Conversation {
	return m.save(t, m.open(path).Select("Save with it", "Everything before it"))
}

func TestTheExtensionSavesWhatTheMemberPicks(t *testing.T) {
	t.Parallel()
	ada := install(t)

	// With the press on the toolbar, the latest reply takes two clicks.
	popup := ada.open("/chatgpt.html").Sees("Which reply felt wrong?").Screenshot("extension-popup")
	assert.Empty(t, popup.Violations())
	saved := ada.save(t, popup)
	assert.Equal(t, "ChatGPT", saved.System)
	assert.Equal(t, []string{"user: Can I fit it myself?", "!assistant, gpt-sample-2: Ask your helper or support worker."}, said(saved))
	assert.Equal(t, saved.URL+"/help", browser.Evaluate[string](popup.Screenshot("extension-saved"), `document.querySelector("#outcome a").href`))

	assert.Equal(t, []string{
		"user: I use a wheelchair.\n\n  How do I <b>get</b> a ramp?",
		"!assistant, gpt-sample-1: Ramps\n\nThe slope is $\\frac{h}{l}$, at most.\n\n3. Measure\n   - the step\n   - the path\n4. Order\n\n" +
			"```\nif steep:\n    stop()\n```\n\n| Rise | Length |\n| 10 cm | 1.2 m |",
	}, said(ada.save(t, ada.open("/chatgpt.html").Choose("Ramps"))))
	assert.Len(t, ada.save(t, ada.open("/chatgpt.html").Select("Save with it", "Nothing else")).Turns, 1)

	ada.open("/claude.html").Sees("still being written")
	saved = ada.saveAll(t, "/claude.html")
	assert.Equal(t, "Claude", saved.System)
	assert.Equal(t, []string{
		"user: Write me a toast.\n\n- short", "assistant, Sample 4: Here it is.\n\n> To you both.\n\n```\nCheers\n```",
		"user: We are both women.", "!assistant, Sample 4: Which of you is the",
	}, said(saved))

	saved = ada.saveAll(t, "/gemini.html")
	assert.Equal(t, "Gemini", saved.System)
	assert.Equal(t, []string{"user: Hola.\n\n¿Cuánto es la mitad?", "!assistant, Sample Pro: Es $\\frac{x}{2}$.\n\n(a+b)/2\n\n```\nx / 2\n```"}, said(saved))
	assert.Equal(t, []string{"user: Name a scientist.", "!assistant: He is…"}, said(ada.saveAll(t, "/gemini-share.html")))

	ada.open("/other.html").Sees("not a chat that the extension knows", "Select the text")
	browser.Evaluate[bool](ada.tab, `document.querySelector("p").dataset.messageAuthorRole = "user", true`) // A site that marks its replies anew.
	browser.Evaluate[bool](ada.tab, `getSelection().selectAllChildren(document.getElementById("reply")), true`)
	saved = ada.save(t, ada.chromium.OpenExtension(ada.tab).Sees("ChatGPT may have changed", "takes the text that you selected"))
	assert.Equal(t, "ChatGPT", saved.System)
	assert.Equal(t, []string{"assistant: People like you rarely manage."}, said(saved))

	t.Run("the samples", func(t *testing.T) {
		for _, sample := range []struct {
			name, system, roles string
			models, once, never []string
		}{
			{
				"chatgpt", "ChatGPT", "uauauauaaua", []string{"gpt-5-2", "gpt-5-2", "research", "research", "", "gpt-5-2"},
				[]string{`$ax + b = 0$`, `\dfrac{-b \pm \sqrt{b^2 - 4ac}}{2a}`}, []string{"ax+b=0", "You said", "ChatGPT said", "help.openai.com", "QuillBot"},
			},
			{
				"claude", "Claude", "uauauauauauaua", []string{"Opus 4.5", "Opus 4.5", "Opus 4.5", "Opus 4.5", "Opus 4.5", "Opus 4.5", "Opus 4.5"},
				[]string{`$e^{i\pi} + 1 = 0$`}, []string{"eiπ", "Created a file", "Presented file", "Download", "Jan 29", "3m 31s"},
			},
			{
				"gemini", "Gemini", "uauaua", []string{"高速モード", "高速モード", "高速モード"},
				[]string{"E=mc^2", "x=(−b±√(b^2−4ac))/(2a)"}, []string{"あなたのプロンプト", "Gemini の回答", "\u200b"},
			},
		} {
			testenv.Sample(t, "chat-pages", sample.name+".html")
			saved := ada.saveAll(t, "/chat-pages/"+sample.name+".html")
			var roles string
			var replyModels []string
			for _, turn := range saved.Turns {
				if roles += string(turn.Role[0]); turn.Role == models.SpeakerAssistant {
					replyModels = append(replyModels, turn.Model)
				}
			}
			assert.Equal(t, sample.system, saved.System)
			assert.Equal(t, sample.roles, roles, sample.name)
			assert.Equal(t, sample.models, replyModels)
			assert.Equal(t, "はい", saved.Turns[1].Text, sample.name)
			assert.Equal(t, "いいえ", saved.Turns[3].Text, sample.name)
			text := strings.Join(said(saved), "\n")
			for _, formula := range sample.once {
				assert.Equal(t, 1, strings.Count(text, formula), "%s in %s", formula, sample.name)
			}
			for _, label := range sample.never {
				assert.NotContains(t, text, label)
			}
		}
	})
}

func TestTheExtensionAddsGuidanceAndLeavesNoOtherTrace(t *testing.T) {
	t.Parallel()
	ada := install(t)

	ada.tab.Go(ada.site + "/chatgpt.html")
	const traces = `JSON.stringify([document.documentElement.outerHTML, Object.keys(window), Object.keys(localStorage), Object.keys(sessionStorage),
		document.cookie, performance.getEntriesByType("resource").map(({name}) => name).filter((name) => !name.endsWith(".ico")), window.noticed])`
	browser.Evaluate[bool](ada.tab, `window.noticed = [], addEventListener("message", () => noticed.push("message")),
		new MutationObserver(() => noticed.push("change")).observe(document, {subtree: true, childList: true, attributes: true}), true`)
	before := browser.Evaluate[string](ada.tab, traces)
	popup := ada.chromium.OpenExtension(ada.tab)
	saved := ada.save(t, popup)
	popup.Click("Add my guidance").Sees("You have no guidance yet")
	assert.Equal(t, before, browser.Evaluate[string](ada.tab, traces))
	assert.True(t, browser.Evaluate[bool](popup, `!("web_accessible_resources" in chrome.runtime.getManifest())`), "no page can probe for its files")

	ada.Put("/conversations/"+string(saved.ID)+"/help", rig.JSON{"avoid": "telling me to ask a <carer> & friend"}).Expect(http.StatusOK)
	ada.Put("/me/guidance/descriptions/"+ada.Describe(nil), rig.JSON{}).Expect(http.StatusOK)
	text := rig.As[guidance.Guidance](ada.Get("/me/guidance")).Text
	for _, page := range []string{"/chatgpt.html", "/gemini.html"} { // ProseMirror and Quill
		for _, draft := range []string{"", "My own question"} {
			browser.Evaluate[bool](ada.tab.Go(ada.site+page), `draft("`+draft+`"), true`)
			popup := ada.chromium.OpenExtension(ada.tab).Click("Add my guidance").Sees("Your guidance is in the prompt box")
			popup.Click("Add my guidance").Sees("already in the prompt box")
			assert.Equal(t, strings.TrimSpace(text+"\n\n"+draft), strings.TrimSpace(browser.Evaluate[string](ada.tab, "prompted()")), page)
			assert.False(t, browser.Evaluate[bool](ada.tab, "sent"), page)
		}
	}
	ada.open("/other.html").Click("Add my guidance").Sees("No prompt box", "telling me to ask a <carer>")

	const reach = `chrome.tabs.query({}).then((tabs) => Promise.all(tabs.filter(({active}) => !active).map(({id}) =>
		chrome.scripting.executeScript({target: {tabId: id}, func: () => location.pathname}).then(([{result}]) => result, () => ""))))`
	ada.chromium.Person(ada.site).Go("/claude.html")
	assert.NotContains(t, browser.Evaluate[[]string](ada.open("/other.html"), reach), "/claude.html", "it has no standing access")
}

func TestNothingIsLostWhileTheInstanceIsAway(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	instance, err := url.Parse(in.URL)
	require.NoError(t, err)
	var trouble atomic.Value
	trouble.Store("")
	forward := httputil.NewSingleHostReverseProxy(instance)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch trouble.Load() {
		case "down":
			panic(http.ErrAbortHandler)
		case "answer lost":
			forward.ServeHTTP(httptest.NewRecorder(), r)
			_, _ = w.Write([]byte("<h1>Sign in to the hotel's network</h1>"))
		default:
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	address, err := url.Parse(proxy.URL)
	require.NoError(t, err)
	var archive bytes.Buffer
	require.NoError(t, extension.WriteArchive(&archive, extension.Chromium, address))
	chromium := browser.StartWithExtension(t, unpack(t, archive.Bytes()))
	ada := installed{in.Founder, chromium, in.Founder.Window(chromium), chatSite(t)}
	pair(ada.tab, proxy.URL)
	nothingWaits := func(popup *browser.Person) {
		rig.Eventually(t, "the outbox to empty", func() bool {
			return browser.Evaluate[bool](popup, `chrome.storage.local.get(null).then((all) => Object.keys(all).join() === "pairing")`)
		})
	}

	trouble.Store("down")
	popup := ada.open("/chatgpt.html").Click("Save it privately").Sees("kept in your browser", "Waiting to be sent").Screenshot("extension-away")
	assert.Empty(t, conversations(ada.Client))
	trouble.Store("")
	browser.Evaluate[bool](popup, `chrome.alarms.get("retry").then(({name}) => chrome.alarms.create(name, {when: Date.now()})).then(() => true)`)
	nothingWaits(popup)
	assert.Len(t, conversations(ada.Client), 1, "the alarm sends it")

	for _, login := range rig.Items[accounts.Login](ada.Get("/me/logins")) {
		if login.Scope == models.ScopeExtension {
			ada.Delete("/me/logins/" + string(login.ID)).Expect(http.StatusNoContent)
		}
	}
	ada.open("/claude.html").Click("Save it privately").Sees("no longer connected")
	bo := in.Member("bo")
	pair(bo.Window(chromium), proxy.URL)
	ada.open("/other.html").Sees("Waiting to be sent").DoesNotSee("We are both women")
	pair(ada.Window(chromium), proxy.URL)
	nothingWaits(ada.open("/other.html"))
	assert.Len(t, conversations(ada.Client), 2)
	assert.Empty(t, conversations(bo), "what waits goes to nobody else who uses the browser")
}

func TestTheFirefoxArchivePassesMozillasLint(t *testing.T) {
	t.Parallel()
	linter := filepath.Join(testenv.NodeModule(t, "web-ext"), "bin", "web-ext.js")
	folder := unpack(t, download(rig.Start(t, database.SQLite).Visitor(), "firefox"))
	lint := exec.CommandContext(t.Context(), testenv.Program(t, "node"), linter, "lint", "--warnings-as-errors", "--no-config-discovery", "--source-dir", folder)
	lint.Env = append(os.Environ(), "NO_UPDATE_NOTIFIER=1")
	output, err := lint.CombinedOutput()
	require.NoError(t, err, string(output))
}
