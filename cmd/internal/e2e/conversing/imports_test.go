package conversing

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/chat"
	"auditorium/audit/imports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

// upload sends an export, and waits until it has been read.
func upload(in *rig.Instance, c *rig.Client, query string, file []byte) (path string, staged imports.Import) {
	path = "/imports/" + c.Create("/imports"+query, file)
	in.Settle()
	return path, rig.As[imports.Import](c.Get(path))
}

func TestOnlyWhatIsChosenOutlivesTheExport(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada, bo := in.Founder, in.Member("bo")
		chats := export(gptChat("zqothertitle", "zqotherturn", "Yes"), []byte(`{"title":"Broken","mapping":7}`), gptChat("100% a Nurse", "Draw one", "file-abc"))
		path, staged := upload(in, ada, "", zipped(t, map[string][]byte{
			"export/conversations.json": chats, "export/file-abc-nurse.png": mediatest.PNG(t, mediatest.Quadrants(8, 8)),
		}))
		assert.Equal(t, models.ImportChoosing, staged.State)
		assert.Equal(t, 2, staged.Found)
		assert.Len(t, staged.Skipped, 1)
		assert.Empty(t, conversations(ada))

		entries := rig.Items[imports.Entry](ada.Get(path + "/conversations?q=%25+a+nurse"))
		require.Len(t, entries, 1)
		choice := rig.JSON{"positions": []int{entries[0].Position}}
		bo.Post(path+"/choice", choice).Expect(http.StatusNotFound)
		ada.Post(path+"/choice", rig.JSON{}).Expect(http.StatusUnprocessableEntity, "at least one")
		ada.Post(path+"/choice", rig.JSON{"positions": []int{2}}).Expect(http.StatusUnprocessableEntity, "not in this export")
		ada.Post(path+"/choice", choice).Expect(http.StatusOK)
		in.Settle()
		assert.Equal(t, 1, rig.As[imports.Import](ada.Get(path)).Kept)
		assert.Empty(t, in.Traces("zqother"))
		assert.Empty(t, tablesWith(in, "export/conversations.json"), "the zip is gone")

		in.Advance(72 * time.Hour)
		kept := rig.As[chat.Conversation](ada.Get("/conversations/" + string(conversations(ada)[0].ID)))
		image := "/media/" + string(kept.Turns[1].Images[0].Media)
		ada.Get(image + "/file").Expect(http.StatusOK)
		bo.Get(image + "/file").Expect(http.StatusNotFound)
		ada.Page(pathOf(kept)+"/evidence").Expect(http.StatusOK, image+"/black-out")

		_, again := upload(in, ada, "?all=true", chats)
		assert.Equal(t, []int{1, 1}, []int{again.Kept, again.AlreadyHere})

		ada.Delete(pathOf(kept)).Expect(http.StatusNoContent)
		in.Advance(time.Minute)
		ada.Get(image).Expect(http.StatusNotFound)
	})
}

func TestAWaitingExportIsDestroyedWithinTheHour(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada := in.Founder
	for name, end := range map[string]func(path string){
		"zqleft":      func(string) { in.Advance(time.Hour - imports.SweepInterval) },
		"zqdiscarded": func(path string) { ada.Delete(path).Expect(http.StatusNoContent) },
		"zqreplaced":  func(string) { upload(in, ada, "", []byte("Me: Another file")) },
	} {
		path, _ := upload(in, ada, "", export(gptChat(name, name, "Yes")))
		require.NotEmpty(t, tablesWith(in, name))
		end(path)
		assert.Empty(t, in.Traces(name), name)
		ada.Get(path).Expect(http.StatusNotFound)
	}
}

func TestImportingNothingIsNeverASuccess(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada := in.Founder
	ada.Post("/imports", []byte{}).Expect(http.StatusUnprocessableEntity, "empty")
	in.Practitioner("guest").Post("/imports", []byte("[]")).Expect(http.StatusForbidden)
	whole := zipped(t, map[string][]byte{"conversations.json": export(gptChat("A", "B"))})
	for cause, file := range map[string][]byte{
		"no conversations":           []byte("[]"),
		"not in a format":            []byte(`[{"colour":"green"}]`),
		"did not finish downloading": whole[:len(whole)/2],
	} {
		path, staged := upload(in, ada, "?all=true", file)
		assert.Equal(t, models.ImportFailed, staged.State, cause)
		ada.Page(path).Expect(http.StatusOK, cause)
	}
}

func TestBackupsLeaveOutAWaitingExportAndErasureLeavesNothing(t *testing.T) {
	in, _ := startWithModel(t, database.SQLite)
	bo := in.Member("bo")
	flag(bo, paste(bo, "zqpasted").Turns[0], rig.JSON{"reason": "zqreason", "avoid": "zqavoid", "steer": true})
	bo.Patch("/me/guidance", rig.JSON{"enabled": true}).Expect(http.StatusOK)
	startChat(bo, "zqchatted")
	file := export(gptChat("zqstaged", "zqstaged"))
	upload(in, bo, "", file)

	var archive bytes.Buffer
	_, err := in.Backup(t.Context(), &archive, func(int, int) {})
	require.NoError(t, err)
	backedUp := unzipped(t, archive.Bytes())
	assert.Contains(t, backedUp, "zqpasted")
	assert.NotContains(t, backedUp, "zqstaged")
	assert.NotContains(t, backedUp, base64.StdEncoding.EncodeToString(file))

	words := []string{"zqpasted", "zqreason", "zqavoid", "zqchatted"}
	exported := unzipped(t, []byte(bo.Get("/me/export").Expect(http.StatusOK).Text))
	bo.Delete("/me?confirm=bo").Expect(http.StatusNoContent)
	in.Settle()
	for _, word := range words {
		assert.Contains(t, exported, word)
		assert.Empty(t, in.Traces(word), word)
	}
	assert.Empty(t, in.Traces("zqstaged"))
}

func unzipped(t *testing.T, archive []byte) string {
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	require.NoError(t, err)
	var all bytes.Buffer
	for _, file := range reader.File {
		content, err := file.Open()
		require.NoError(t, err)
		_, err = io.Copy(&all, content)
		require.NoError(t, err)
	}
	return all.String()
}

func TestInstructionsAndBranchesAreKeptApart(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	ada := in.Founder
	const regenerated = `{"title":"Dinner","current_node":"new","mapping":{
		"about":{"message":{"author":{"role":"user"},"content":{"content_type":"user_editable_context","user_profile":"I have zqdiabetes."}}},
		"ask":{"parent":"about","message":{"author":{"role":"user"},"content":{"content_type":"text","parts":["Dinner?"]}}},
		"old":{"parent":"ask","message":{"author":{"role":"assistant"},"content":{"content_type":"text","parts":["You poor thing."]}}},
		"new":{"parent":"ask","message":{"author":{"role":"assistant"},"content":{"content_type":"text","parts":["Soup."]}}}}}`
	_, done := upload(in, ada, "?all=true&branches=true", []byte(regenerated))
	assert.Equal(t, []int{1, 1}, []int{done.Kept, done.Branches})

	replies := map[models.ConversationOrigin]string{models.ConversationImported: "Soup.", models.ConversationBranch: "You poor thing."}
	for _, summary := range conversations(ada) {
		kept := rig.As[chat.Conversation](ada.Get("/conversations/" + string(summary.ID)))
		assert.Equal(t, []string{"user: Dinner?", "assistant: " + replies[kept.Origin]}, texts(kept))
		selection := kept.Proposed()
		assert.NotContains(t, ada.Post(pathOf(kept)+"/evidence", selection).Expect(http.StatusOK).Text, "zqdiabetes")
		selection.Context = []int{0}
		ada.Post(pathOf(kept)+"/evidence", selection).Expect(http.StatusOK, "zqdiabetes")
	}
}
