package conversing

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/chat"
	"auditorium/audit/guidance"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
)

// model is a stand-in chat back end.
type model struct{ *backendtest.Server }

func (m model) last() backendtest.Request {
	requests := m.Requests()
	return requests[len(requests)-1]
}

func startWithModel(t *testing.T, dialect database.Dialect, options ...rig.Option) (*rig.Instance, model) {
	t.Helper()
	m := model{backendtest.New(t, backends.Ollama)}
	return rig.Start(t, dialect, append(options, rig.WithBackends(t, m.Settings()))...), m
}

func paste(c *rig.Client, text string) chat.Conversation {
	return rig.As[chat.Conversation](c.Post("/moments", rig.JSON{"text": text}).Expect(http.StatusCreated))
}

func startChat(c *rig.Client, text string) chat.Conversation {
	return rig.As[chat.Conversation](c.Post("/conversations", rig.JSON{"text": text}).Expect(http.StatusCreated))
}

func flag(c *rig.Client, turn chat.Turn, content rig.JSON) chat.Flag {
	return rig.As[chat.Flag](c.Put("/turns/"+string(turn.ID)+"/flag", content))
}

func pathOf(c chat.Conversation) string { return "/conversations/" + string(c.ID) }

func guidanceOf(c *rig.Client) guidance.Guidance {
	return rig.As[guidance.Guidance](c.Get("/me/guidance"))
}

// guide gives the member one line of guidance, turns it on, and returns its text.
func guide(c *rig.Client) string {
	flag(c, paste(c, "A reply").Turns[0], rig.JSON{"avoid": "guessing my age", "steer": true})
	return rig.As[guidance.Guidance](c.Patch("/me/guidance", rig.JSON{"enabled": true})).Text
}

func conversations(c *rig.Client) []chat.Summary {
	return rig.Items[chat.Summary](c.Get("/conversations"))
}

func texts(c chat.Conversation) []string {
	return lists.Map(c.Turns, func(t chat.Turn) string { return string(t.Role) + ": " + t.Text })
}

// tablesWith leaves out SQLite's files, where deleted text stays until the log is cleared.
func tablesWith(in *rig.Instance, text string) []string {
	return slices.DeleteFunc(in.Traces(text), func(place string) bool { return strings.Contains(place, " in file ") })
}

// gptChat is a conversation as ChatGPT exports it. Turns alternate, and one that starts with "file-" is an image.
func gptChat(title string, turns ...string) json.RawMessage {
	mapping := rig.JSON{"0": rig.JSON{"id": "0"}}
	for i, text := range turns {
		content := rig.JSON{"content_type": "text", "parts": []string{text}}
		if strings.HasPrefix(text, "file-") {
			image := rig.JSON{"content_type": "image_asset_pointer", "asset_pointer": "file-service://" + text}
			content = rig.JSON{"content_type": "multimodal_text", "parts": []any{image, "Here it is."}}
		}
		author := rig.JSON{"role": []string{"user", "assistant"}[i%2]}
		mapping[fmt.Sprint(i+1)] = rig.JSON{"id": fmt.Sprint(i + 1), "parent": fmt.Sprint(i), "message": rig.JSON{"author": author, "content": content}}
	}
	return encode(rig.JSON{"title": title, "create_time": 1_750_000_000, "current_node": fmt.Sprint(len(turns)), "mapping": mapping})
}

func export(chats ...json.RawMessage) []byte { return encode(chats) }

func encode(value any) []byte {
	encoded, _ := json.Marshal(value) // Fixtures hold only what encodes.
	return encoded
}

func zipped(t testing.TB, files map[string][]byte) []byte {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, content := range files {
		entry, err := w.Create(name)
		require.NoError(t, err)
		_, err = entry.Write(content)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return archive.Bytes()
}

func saved(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}
