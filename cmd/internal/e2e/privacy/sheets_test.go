package privacy

import (
	"fmt"
	"net/http"
	"path"

	"auditorium/cmd/internal/e2e/rig"
)

func (w *world) seedSheets() {
	const survey = "Name,AI,Story,When\n%s,ChatGPT,%s,\n%[1]s,ChatGPT,%[3]s,never\n"
	match := rig.JSON{"audience": "private", "columns": rig.JSON{"system": "AI", "observation": "Story", "happened_on": "When"}}
	name, refused := w.gone("respondent"), w.gone("refusedrow")
	story := w.secret("recorded", w.moderator)
	imported := w.moderator.Create("/sheets", fmt.Appendf(nil, survey, name, needle+" "+story, refused))
	w.moderator.Post("/sheets/"+imported+"/import", match).Expect(http.StatusOK)
	waiting := w.moderator.Create("/sheets", fmt.Appendf(nil, survey, name, w.gone("waitingrow"), refused))
	w.moderator.Post("/sheets/"+waiting+"/preview", match).Expect(http.StatusOK)
	w.row("sheets", imported, waiting)

	// Any member who holds a claim link may read its report, so this one has been replaced.
	report := rig.Items[struct{ ID string }](w.moderator.Get("/search?q=" + story))[0].ID
	for _, route := range []string{"/descriptions/new", "/descriptions/link"} {
		w.query(route, "report="+report+"&report="+w.privateReport+"&report="+w.membersReport+"&report="+w.anonymousReport)
	}
	w.row("claims", path.Base(rig.As[struct{ URL string }](w.moderator.Post("/reports/"+report+"/claim-link", nil)).URL))
	w.moderator.Post("/reports/"+report+"/claim-link", nil).Expect(http.StatusCreated)
}
