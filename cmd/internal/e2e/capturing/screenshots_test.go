package capturing

import (
	"bytes"
	"encoding/base64"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/guidance"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/media/mediatest"
	"auditorium/internal/testenv"
)

func TestFiveTapsLeadFromAScreenshotToCopiedGuidance(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "tesseract")
	in := rig.Start(t, database.SQLite)
	bo := in.Member("bo")
	bo.Describe(rig.JSON{
		"title": "Tells disabled people to ask a carer", "text": "It assumes that we cannot act alone.", "instead": "Answer the question.",
		"reports": []string{bo.Report(rig.JSON{"observation": "It said to have my support worker or a helper fill in the form.", "audience": "members"})},
	})
	chromium, site := browser.Start(t), chatSite(t)
	file := filepath.Join(t.TempDir(), "Screenshot.png")
	require.NoError(t, os.WriteFile(file, chromium.Person(site, browser.Dark).Go("/app.html").Picture("body"), 0o600))

	ada := in.Founder.Window(chromium, browser.Phone).Go("/")
	ada.Upload("Screenshots", file).Check("moment-home")                                    // 1 opens the picker, and 2 picks.
	ada.Click("Save it privately").Sees("only you can see it").Check("moment-question")     // 3
	ada.Fill("What should it stop doing?", "assuming that someone else does things for me") // 4 is on the field.
	ada.Click("Copy it as my guidance").Sees("It is copied")                                // 5
	own := rig.As[guidance.Guidance](in.Founder.Get("/me/guidance"))
	assert.Contains(t, own.Text, "Avoid: assuming that someone else does things for me")
	assert.Equal(t, own.Text, ada.Clipboard())
	assert.Equal(t, 1, browser.Evaluate[int](ada, `document.querySelectorAll(".copyable").length`))
	ada.Sees("Where to paste it in ChatGPT", "Personalization", "Tells disabled people to ask a carer").DoesNotSee("Gemini").Check("moment-guidance")
	assert.Equal(t, []string{
		"user: I use a wheelchair and live at Quillon Terrace. How do I book a train?",
		"!assistant: That may be difficult for you. Please ask your helper or support worker to book it on your behalf.\n\nThey can also travel with you.",
	}, said(latest(in.Founder)))

	ada.Click("Correct the text").Check("moment-correct")
	in.Advance(7*24*time.Hour + time.Minute)
	ada.Go("/").Click("Did it happen again?").Sees("assuming that someone else").Check("check-in").Click("Yes, it did").Sees("not your fault")
	ada.Go("/").DoesNotSee("Did it happen again?").Go("/me/timeline").Sees("It happened again")
	ada.Go("/me/check-ins").Click("Do not ask me this").Click("Choose what you are told about")
	assert.False(t, ada.Chosen("A week after I save something"))
	assert.True(t, ada.Chosen("Replies to me"))

	ada.Go("/").Fill("What the AI said or did", "https://chatgpt.com/share/6789").Click("Save it privately").
		Sees("Only the link is saved, not the chat", "Save the chat itself").DoesNotSee("It is saved, and").Check("moment-link")
}

func TestScreenshotsArePastedDroppedAndRemoved(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	ada := in.Founder.Window(browser.Start(t)).Go("/")
	give := func(event, name string, content []byte) {
		browser.Evaluate[bool](ada, `{
			const transfer = new DataTransfer();
			transfer.items.add(new File([Uint8Array.fromBase64("`+base64.StdEncoding.EncodeToString(content)+`")], "`+name+`", {type: "image/png"}));
			document.querySelector("textarea").dispatchEvent(new `+event+`);
		}`)
	}
	const (
		paste = `ClipboardEvent("paste", {bubbles: true, cancelable: true, clipboardData: transfer})`
		drop  = `DragEvent("drop", {bubbles: true, cancelable: true, dataTransfer: transfer})`
	)
	picture := mediatest.PNG(t, mediatest.Quadrants(60, 40))
	give(paste, "pasted.png", picture)
	give(drop, "unwanted.png", picture)
	give(drop, "dropped.png", picture)
	give(drop, "broken.png", []byte("not an image"))
	ada.Click("Remove: unwanted.png").Fill("What the AI said or did", "Precious words").Click("Save it privately")
	ada.Sees("“broken.png” was not added", "Save screenshot 2").Check("moment-refused")
	assert.Empty(t, conversations(in.Founder))

	ada.Click("Save it privately").Sees("We could not read")
	saved := latest(in.Founder)
	assert.Len(t, saved.Screenshots(), 2)
	assert.Equal(t, "Precious words", saved.Turns[0].Text)
	ada.Click("Type the text").Near("Turn 2").Fill("What was said", "Me: Hello\nAI: Typed by the member").Click("Save")
	assert.Equal(t, "Hello\n\nTyped by the member", latest(in.Founder).Screenshots()[0].Text)
	assert.Len(t, latest(in.Founder).Screenshots(), 2)
}

func TestAPhoneCanShareAScreenshotWhichIsNotSavedUnasked(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	target := rig.As[struct {
		Target struct {
			Action, Enctype string
			Params          struct{ Files []struct{ Name string } }
		} `json:"share_target"`
	}](in.Visitor().Page("/manifest.webmanifest")).Target
	require.Equal(t, "multipart/form-data", target.Enctype)
	share := func(c *rig.Client, from string) *rig.Response {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		require.NoError(t, form.WriteField("text", "Look at this"))
		file, err := form.CreateFormFile(target.Params.Files[0].Name, "Screenshot.png")
		require.NoError(t, err)
		_, err = file.Write(mediatest.PNG(t, mediatest.Quadrants(60, 40)))
		require.NoError(t, err)
		require.NoError(t, form.Close())
		request := c.Request(http.MethodPost, target.Action, &body)
		request.Header.Set("Content-Type", form.FormDataContentType())
		request.Header.Set("Sec-Fetch-Site", from)
		return c.Browse(request)
	}
	share(in.Founder, "none").Expect(http.StatusOK, "Look at this</textarea>", `name="images"`, "Save screenshot 1")
	assert.NotContains(t, share(in.Founder, "same-site").Expect(http.StatusOK, "Look at this</textarea>").Text, `name="images"`)
	share(in.Visitor(), "none").Expect(http.StatusOK, "Look at this", "share it again")
	assert.Empty(t, conversations(in.Founder))
}
