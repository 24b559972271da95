package capturing

import (
	"archive/zip"
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/audit/chat"
	"auditorium/cmd/internal/e2e/browser"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/lists"
	"auditorium/internal/testenv"
)

// chatSite serves the invented pages, the editors that they load, and any samples, on an origin of their own.
func chatSite(t *testing.T) string {
	pages := http.NewServeMux()
	pages.Handle("/", http.FileServer(http.Dir("testdata")))
	pages.Handle("/npm/", http.StripPrefix("/npm/", http.FileServer(http.Dir(filepath.Dir(testenv.NodeModule(t, "quill"))))))
	if samples := os.Getenv("AUDITORIUM_TEST_SAMPLES"); samples != "" {
		pages.Handle("/chat-pages/", http.FileServer(http.Dir(samples)))
	}
	pages.HandleFunc("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	server := httptest.NewServer(pages)
	t.Cleanup(server.Close)
	return server.URL
}

func download(c *rig.Client, name string) []byte {
	return []byte(c.Page("/extension/" + name + ".zip").Expect(http.StatusOK).Text)
}

func unpack(t *testing.T, archive []byte) string {
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, files))
	return folder
}

func pair(person *browser.Person, site string) {
	person.Go(site + "/extension").Click("Connect this browser").Sees("This browser is connected").DoesNotSee("has not answered")
}

func conversations(c *rig.Client) []chat.Summary { return rig.Every[chat.Summary](c, "/conversations") }

func latest(c *rig.Client) chat.Conversation {
	return rig.As[chat.Conversation](c.Get("/conversations/" + string(conversations(c)[0].ID)))
}

// said is each turn as "role, model: text", with a "!" before one that is flagged.
func said(c chat.Conversation) []string {
	return lists.Map(c.Turns, func(turn chat.Turn) string {
		line := string(turn.Role)
		if turn.Model != "" {
			line += ", " + turn.Model
		}
		if turn.Flag != nil {
			line = "!" + line
		}
		return line + ": " + turn.Text
	})
}
