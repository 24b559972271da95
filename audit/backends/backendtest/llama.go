package backendtest

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/internal/testenv"
)

// LlamaModel is how the llama.cpp server names its model.
const LlamaModel = "tiny.gguf"

// LlamaServer starts a real llama-server, or skips the test if none is on PATH. Its model is untrained: it says
// nonsense words until it is cut off, and takes about 4,000 bytes of conversation.
func LlamaServer(t testing.TB) backends.Settings {
	t.Helper()
	program := testenv.Program(t, "llama-server")
	dir := t.TempDir()
	model := filepath.Join(dir, LlamaModel)
	require.NoError(t, os.WriteFile(model, tinyModel(t), 0o600))
	log, err := os.Create(filepath.Join(dir, "log"))
	require.NoError(t, err)
	defer log.Close()

	port := freePort(t)
	server := exec.CommandContext(t.Context(), program, "-m", model, "--host", "127.0.0.1", "--port", port, "--api-key", Key,
		"--offline", "--no-ui", "-t", "1", "-c", strconv.Itoa(contextLength), "-np", "1", "--chat-template", "chatml")
	server.Stdout, server.Stderr = log, log
	require.NoError(t, server.Start())
	exited := make(chan struct{})
	go func() {
		_ = server.Wait() // It ends by being killed.
		close(exited)
	}()
	t.Cleanup(func() { <-exited })

	url := "http://127.0.0.1:" + port
	for deadline := time.Now().Add(2 * time.Minute); !healthy(t, url); {
		select {
		case <-exited:
			output, _ := os.ReadFile(log.Name())
			t.Fatalf("llama-server ended:\n%s", output)
		case <-time.After(50 * time.Millisecond):
			require.True(t, time.Now().Before(deadline), "llama-server did not become ready")
		}
	}
	return backends.Settings{Kind: backends.LlamaCpp, URL: url, Key: Key, MaxTokens: 12}
}

func freePort(t testing.TB) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	require.NoError(t, err)
	return port
}

func healthy(t testing.TB, url string) bool {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url+"/health", nil)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}
