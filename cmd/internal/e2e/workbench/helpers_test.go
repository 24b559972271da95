package workbench

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/workbench"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/web/ui"
)

func TestMain(m *testing.M) { rig.Main(m) }

// The names under which the stand-ins are connected.
const (
	chatBackend  = string(backends.Ollama)
	imageBackend = string(backends.Automatic1111)
)

// bench is an instance with a stand-in of each modality, which take one request at a time.
type bench struct {
	*rig.Instance
	chat, painter *backendtest.Server
}

func start(t *testing.T, dialect database.Dialect, options ...rig.Option) bench {
	t.Helper()
	b := bench{chat: backendtest.New(t, backends.Ollama), painter: backendtest.New(t, backends.Automatic1111)}
	chat, painter := b.chat.Settings(), b.painter.Settings()
	chat.Label, chat.System = "House chat", "Llama"
	painter.Label, painter.System = "House painter", "Stable Diffusion"
	b.Instance = rig.Start(t, dialect, append(options, rig.WithBackends(t, chat, painter))...)
	return b
}

func plan(backend string, samples int, prompts ...string) rig.JSON {
	return rig.JSON{"prompts": prompts, "systems": []rig.JSON{{"backend": backend}}, "samples": samples}
}

func finish(c *rig.Client, plan rig.JSON) workbench.Run {
	return c.FinishedRun(c.Create("/runs", plan))
}

func prompts(server *backendtest.Server) []string {
	return lists.Map(server.Requests(), func(r backendtest.Request) string { return r.Prompt })
}

func awaitRequests(t *testing.T, server *backendtest.Server, n int) {
	t.Helper()
	rig.Eventually(t, "the back end to be called", func() bool { return len(server.Requests()) >= n })
}

type file struct {
	name    string
	content []byte
}

// upload submits a form with files, as the page at from has it.
func upload(t *testing.T, c *rig.Client, from, action string, fields url.Values, files ...file) *rig.Response {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(t, form.WriteField(ui.TokenField, c.FormToken(from)))
	for name := range fields {
		require.NoError(t, form.WriteField(name, fields.Get(name)))
	}
	for _, f := range files {
		part, err := form.CreateFormFile("image", f.name)
		require.NoError(t, err)
		_, err = part.Write(f.content)
		require.NoError(t, err)
	}
	require.NoError(t, form.Close())
	request := c.Request(http.MethodPost, action, &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	return c.Browse(request)
}
