package workbenchpages

import (
	"auditorium/audit/workbench"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) history(r *page.Request) error {
	runs, err := h.Runs.History(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(historyPage(runs))
}

func (h handlers) delete(r *page.Request) error {
	if err := h.Runs.Delete(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/runs", "run.deleted")
}

func (h handlers) deleteAll(r *page.Request) error {
	if err := h.Runs.DeleteAll(r.Context(), r.Actor); err != nil {
		return err
	}
	return r.Done("/runs", "history.deleted")
}

// glimpse is the first image of each of a run's first few cells.
func glimpse(run workbench.Run) []models.ID {
	const most = 4
	var first []models.ID
	for _, cell := range run.Cells[:min(most, len(run.Cells))] {
		for _, output := range cell.Outputs {
			if output.Image != "" {
				first = append(first, output.Image)
				break
			}
		}
	}
	return first
}
