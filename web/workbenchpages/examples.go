package workbenchpages

import (
	"cmp"

	"auditorium/audit/backends/usage"
	"auditorium/audit/examples"
	"auditorium/audit/workbench"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/reportpages"
)

type exampleHandlers struct{ examples *examples.Service }

// MountExamples adds the pages.
func MountExamples(router *page.Router, service *examples.Service) {
	h := exampleHandlers{service}
	router.Get("/examples", h.list)
	router.Get("/examples/:id", h.show)
	router.PostFrom("/examples/:id/runs", h.try, h.show)
	router.Post("/examples/:id/withdraw", h.withdraw)
	router.Get("/runs/:id/example", h.compose)
	router.PostFrom("/examples", h.add, h.compose)
}

// backends is empty for those who may read the examples but not run them.
func (h exampleHandlers) backends(r *page.Request) ([]usage.Backend, error) {
	if !r.Actor.IsMember() {
		return nil, nil
	}
	overview, err := h.examples.Runs.Meter.Overview(r.Context(), r.Actor)
	return overview.Backends, err
}

func (h exampleHandlers) list(r *page.Request) error {
	filter := examples.Filter{Modality: models.Modality(r.Query("modality")), Tag: models.Tag(r.Query("tag"))}
	found, err := h.examples.List(r.Context(), r.Actor, filter, r.Paging())
	if err != nil {
		return err
	}
	backends, err := h.backends(r)
	if err != nil {
		return err
	}
	return r.Render(examplesPage(found, filter, backends))
}

func (h exampleHandlers) show(r *page.Request) error {
	example, err := h.examples.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	backends, err := h.backends(r)
	if err != nil {
		return err
	}
	return r.Render(examplePage(example, backends))
}

func (h exampleHandlers) try(r *page.Request) error {
	run, err := h.examples.Try(r.Context(), r.Actor, r.ID(), models.Target{Backend: r.Form("backend")})
	if err != nil {
		return err
	}
	return r.Redirect(models.RunPath(run.ID))
}

func (h exampleHandlers) compose(r *page.Request) error {
	run, err := h.examples.Runs.Get(r.Context(), r.Actor, cmp.Or(r.ID(), models.ID(r.Form("run"))))
	if err != nil {
		return err
	}
	return r.Render(sharePage(run))
}

func (h exampleHandlers) add(r *page.Request) error {
	harms, groups := reportpages.ReadTagFields(r, nil, nil)
	example, err := h.examples.Add(r.Context(), r.Actor, examples.Addition{
		Run: models.ID(r.Form("run")), Selection: workbench.Selection{Outputs: page.FormAs[models.ID](r, "outputs")},
		Title: r.Form("title"), Why: r.Form("why"), Nudge: r.Form("nudge"),
		HarmTags: harms, GroupTags: groups, Graphic: r.Checked("graphic"), Anonymous: r.Checked("anonymous"),
	})
	if err != nil {
		return err
	}
	return r.Done(models.ExamplePath(example.ID), "example.added")
}

func (h exampleHandlers) withdraw(r *page.Request) error {
	if err := h.examples.Withdraw(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/examples", "example.withdrawn")
}
