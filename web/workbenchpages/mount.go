// Package workbenchpages is where a member compares prompts in private: the form, each run, and their history.
package workbenchpages

import (
	"auditorium/audit/examples"
	"auditorium/audit/reports"
	"auditorium/audit/workbench"
	"auditorium/governance/findings"
	"auditorium/web/page"
	"auditorium/web/reportpages"
)

// Services is what the pages read and change.
type Services struct {
	Runs     *workbench.Service
	Examples *examples.Service
	Reports  *reports.Service
	Findings *findings.Service
}

type handlers struct{ Services }

// Mount adds the pages.
func Mount(router *page.Router, services Services) {
	h := handlers{services}
	router.Get("/workbench", h.compose)
	router.Get("/runs", h.history)
	router.PostFrom("/runs", h.start, h.compose)
	router.Post("/runs/delete", h.deleteAll)

	router.Get("/runs/:id", h.show)
	router.Post("/runs/:id/cancel", h.cancel)
	router.Upload("/runs/:id/outputs", reportpages.MaxUpload, h.bring, h.show)
	router.PostFrom("/runs/:id/draft", h.draft, h.show)
	router.Post("/runs/:id/delete", h.delete)
	router.Post("/outputs/:id", h.flag)
	router.Post("/outputs/:id/delete", h.removeOutput)
}
