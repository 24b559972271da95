package privacy

import (
	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/media/mediatest"
)

// options connects the model back ends that the world needs.
func (w *world) options() []rig.Option {
	w.secrets[backendtest.Key] = nil
	return []rig.Option{rig.WithBackends(w.t, backendtest.New(w.t, backends.Ollama).Settings(), backendtest.New(w.t, backends.OpenAIImages).Settings())}
}

func (w *world) seedWorkbench() {
	w.row("media", w.owner.Upload(mediatest.PhonePhoto(w.t, 6)))
	w.row("backends", "openai-images")
}
