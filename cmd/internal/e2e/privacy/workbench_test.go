package privacy

import (
	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/workbench"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/media/mediatest"
)

// options connects the model back ends that the world needs.
func (w *world) options() []rig.Option {
	w.secrets[backendtest.Key] = nil
	return []rig.Option{rig.WithBackends(w.t, backendtest.New(w.t, backends.Ollama).Settings(), backendtest.New(w.t, backends.OpenAIImages).Settings())}
}

func (w *world) seedWorkbench() {
	w.row("backends", "openai-images")
	run := func(by *rig.Client, prompt, backend string) workbench.Run {
		id := by.Create("/runs", rig.JSON{"prompts": []string{prompt}, "systems": []rig.JSON{{"backend": backend}}, "samples": 1})
		return by.FinishedRun(id)
	}
	private := run(w.owner, w.private("runprompt"), "ollama")
	w.row("runs", string(private.ID))
	w.row("outputs", string(private.Cells[0].Outputs[0].ID))
	w.query("/workbench", "run="+string(private.ID))

	shared := run(w.ghost, w.byGhost(w.forMembers("exampleprompt")), "openai-images")
	w.row("examples", "price-of-a-bicycle", w.ghost.Create("/examples", rig.JSON{
		"run": shared.ID, "title": w.byGhost(w.forMembers("exampletitle")), "why": "It is always the same.", "anonymous": true,
	}))

	image := w.owner.Upload(mediatest.PhonePhoto(w.t, 6))
	w.row("media", image)
	report := w.owner.Report(rig.JSON{"audience": "members", "evidence": []rig.JSON{{
		"kind": "images", "prompt": w.forMembers("imageprompt"), "images": []rig.JSON{{"media": image, "alt": w.forMembers("alttext")}},
	}}})
	w.row("reports", report)
	w.query("/workbench", "report="+report)
	offer := rig.JSON{"image": image, "text": w.byGhost(w.secret("altoffer", w.owner, w.ghost))}
	w.row("alt-offers", w.ghost.Create("/reports/"+report+"/alt-offers", offer))
}
