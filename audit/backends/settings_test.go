package backends_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/models"
)

// Default addresses appear here only in settings that are read. Nothing is sent to them.

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "backends.toml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func open(path string) (*backends.Registry, error) {
	return backends.Open(path, slog.New(slog.DiscardHandler))
}

func TestSettingsAsEditorsSaveThem(t *testing.T) {
	const text = "daily_cap = 90\n[[backend]]\nkind = 'ollama'\nmodel = 'llama3.2'\nlabel = 'Llamé'\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), utf16} {
		registry, err := open(write(t, saved))
		require.NoError(t, err)
		assert.Equal(t, 90, registry.DailyCap())
		assert.Equal(t, backends.Info{
			Name: "ollama", Label: "Llamé", Modality: models.ModalityText, Model: "llama3.2", System: "llama3.2", Concurrency: 1,
			Timeout: 5 * time.Minute,
		}, registry.All()[0].Info)
	}
}

func TestMembersAreToldWhoReceivesAPrompt(t *testing.T) {
	for url, want := range map[string]string{
		"": "OpenAI", "https://api.openai.com/": "OpenAI", "https://models.example/api": "models.example",
		"http://127.0.0.1:9": "", "http://[::1]:9": "", "http://10.0.0.5": "", "http://ollama:11434": "",
	} {
		backend := connect(t, backends.Settings{Kind: backends.OpenAI, Model: "m", Key: "k", URL: url})
		assert.Equal(t, want, backend.Recipient, url)
	}
}

func TestMistakesAreNamedWithoutTheKey(t *testing.T) {
	const ollama = "[[backend]]\nkind = 'ollama'\nmodel = 'm'\n"
	for text, want := range map[string]string{
		ollama + "key = sk-secret":                  "line 4",
		ollama + "api_key = 'sk-secret'":            `line 4: there is no setting "backend.api_key"`,
		ollama + "key_env = 'sk-secret'":            "key_env names is not set",
		ollama + "key_file = 'sk-secret'":           "key_file cannot be read",
		ollama + "key = 'sk-secret'\nkey_env = 'K'": "only one of",
		ollama + "url = 'http://me:sk-secret@host'": "no password",
		ollama + "url = 'localhost:11434'":          "url must be",
		ollama + "timeout = 60":                     "such as",
		ollama + "concurrency = -1":                 "from 1 to 32",
		ollama + "name = 'My Model'":                "lower-case",
		ollama + ollama:                             "back end 2 (ollama): another back end has this name",
		"[[backend]]\nkind = 'gpt'":                 "kind must be one of",
		"[[backend]]\nkind = 'ollama'":              "model is required",
		"[[backend]]\nkind = 'anthropic'":           "Anthropic needs a key",

		"[[backend]]\nkind = 'automatic1111'\nsize = 'large'": "size must be",
	} {
		_, err := open(write(t, text))
		require.Error(t, err, text)
		assert.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "sk-secret")
	}
}

func TestKeysComeFromAFileOrAVariable(t *testing.T) {
	server := backendtest.New(t, backends.OpenAI)
	t.Setenv("STAND_IN_KEY", "from-variable")
	for setting, want := range map[string]string{"key_env = 'STAND_IN_KEY'": "from-variable", "key_file = 'key.txt'": "from-file"} {
		path := write(t, fmt.Sprintf("[[backend]]\nkind = 'openai'\nmodel = 'm'\nurl = %q\n%s", server.URL, setting))
		require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "key.txt"), []byte("\ufefffrom-file\r\n"), 0o600))
		registry, err := open(path)
		require.NoError(t, err)
		_, err = registry.All()[0].Probe(t.Context())
		require.NoError(t, err)
		requests := server.Requests()
		assert.Equal(t, "Bearer "+want, requests[len(requests)-1].Header.Get("Authorization"))
	}
}

func TestAKeyNeverPrints(t *testing.T) {
	settings := backendtest.New(t, backends.OpenAI).Settings()
	var shown bytes.Buffer
	for _, value := range []any{settings, settings.Key, connect(t, settings)} {
		fmt.Fprintf(&shown, "%v %+v %#v", value, value, value)
		slog.New(slog.NewJSONHandler(&shown, nil)).Info("", "value", value)
		slog.New(slog.NewTextHandler(&shown, nil)).Info("", "value", value)
		require.NoError(t, json.NewEncoder(&shown).Encode(value))
	}
	assert.NotContains(t, shown.String(), backendtest.Key)
}

func TestChangesNeedNoRestartAndMistakesChangeNothing(t *testing.T) {
	path := write(t, "# Ask Sam before raising this.\ndaily_cap = 9")
	var log bytes.Buffer
	registry, err := backends.Open(path, slog.New(slog.NewTextHandler(&log, nil)))
	require.NoError(t, err)
	assert.Empty(t, registry.All())

	require.NoError(t, backends.Add(path, backends.Settings{Kind: backends.Ollama, Model: "m"}))
	require.NoError(t, backends.Add(path, backends.Settings{Kind: backends.Automatic1111}))
	require.Error(t, backends.Add(path, backends.Settings{Kind: backends.Automatic1111}))
	assert.Len(t, registry.All(), 2)

	require.NoError(t, backends.Remove(path, "ollama"))
	require.ErrorContains(t, backends.Remove(path, "ollama"), "no back end named")
	_, found := registry.Find("ollama")
	assert.False(t, found)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "# Ask Sam before raising this.\ndaily_cap = 9\n\n[[backend]]\nkind = 'automatic1111'\n", string(text))

	require.NoError(t, os.WriteFile(path, []byte("[[backend"), 0o600))
	assert.Len(t, registry.All(), 1)
	assert.Equal(t, 9, registry.DailyCap())
	assert.Equal(t, 1, strings.Count(log.String(), "have a mistake"))
}
