package workbenchpages

import (
	"slices"

	"auditorium/audit/backends/usage"
	"auditorium/audit/examples"
	"auditorium/audit/workbench"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/reportpages"
)

// fragmentHeader asks for the results alone. Any process can answer, as a run's progress is all in the database.
const fragmentHeader = "X-Fragment"

// runView is a run with what its page needs beside it.
type runView struct {
	workbench.Run
	overview usage.Overview
	// example is zero unless the run began from one that is still there.
	example examples.Example
}

func (v runView) path() string { return models.RunPath(v.ID) }

func (v runView) answered() bool {
	return slices.ContainsFunc(v.Cells, func(c workbench.Cell) bool {
		return slices.ContainsFunc(c.Outputs, func(o workbench.Output) bool { return o.State == models.OutputDone })
	})
}

func (v runView) paused() bool {
	return slices.ContainsFunc(v.overview.Backends, func(b usage.Backend) bool {
		return b.Paused && slices.ContainsFunc(v.Systems, func(t models.Target) bool { return t.Backend == b.Name })
	})
}

func (v runView) next() composer {
	form := again(v.Run)
	form.Overview = v.overview
	return form
}

func (h handlers) show(r *page.Request) (err error) {
	var view runView
	if view.overview, err = h.Runs.Meter.Overview(r.Context(), r.Actor); err != nil {
		return err
	}
	if view.Run, err = h.Runs.Get(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	if r.HTTP().Header.Get(fragmentHeader) != "" {
		return r.Render(results(view))
	}
	if view.Example != "" {
		if view.example, err = h.Examples.Get(r.Context(), r.Actor, models.ID(view.Example)); models.IfNotFound(err, nil) != nil {
			return err
		}
	}
	recent, err := h.Runs.History(r.Context(), r.Actor, models.Paging{Limit: recentRuns})
	if err != nil {
		return err
	}
	return r.Render(runPage(view, recent))
}

func (h handlers) cancel(r *page.Request) error {
	if _, err := h.Runs.Cancel(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(models.RunPath(r.ID()), "run.cancelled")
}

func (h handlers) bring(r *page.Request) error {
	err := reportpages.Receive(r, h.Runs.Images, func(images []models.ID) error {
		cell, err := r.Int("cell")
		if err == nil {
			brought := workbench.Brought{Cell: cell, Text: r.Form("text"), Images: images, Outcome: models.Outcome(r.Form("outcome"))}
			_, err = h.Runs.Bring(r.Context(), r.Actor, r.ID(), brought)
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.Done(models.RunPath(r.ID()), "run.brought")
}

func (h handlers) draft(r *page.Request) error {
	draft, err := h.Runs.Draft(r.Context(), r.Actor, r.ID(), workbench.Selection{})
	if err != nil {
		return err
	}
	return r.Redirect(models.DraftPath(draft.ID))
}

func (h handlers) flag(r *page.Request) error {
	if err := h.Runs.Flag(r.Context(), r.Actor, r.ID(), workbench.Mark{Flagged: r.Checked("flagged")}); err != nil {
		return err
	}
	return r.Redirect(r.Referrer("/runs") + "#" + outputAnchor(r.ID()))
}

func (h handlers) removeOutput(r *page.Request) error {
	if err := h.Runs.RemoveOutput(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(r.Referrer("/runs"), "run.output.removed")
}

func outputAnchor(id models.ID) string { return "output-" + string(id) }
