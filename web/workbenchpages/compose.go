package workbenchpages

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"auditorium/audit/backends/usage"
	"auditorium/audit/workbench"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// recentRuns is how many runs the sidebar lists.
const recentRuns = 8

// composer is the form for the next run.
type composer struct {
	workbench.Request
	usage.Overview
	// origin says where its prompts came from, if not from the member.
	origin  models.Message
	graphic bool
	// others lead to the origin's other conversations.
	others []ui.Link
}

// history is the one that a refused form was sent with, or else the plan's.
func (c composer) history(sent []string) (history models.History) {
	if len(sent) == 0 || json.Unmarshal([]byte(sent[0]), &history) != nil {
		return c.History
	}
	return history
}

func (c composer) prompt(i int) string {
	if i < len(c.Prompts) {
		return c.Prompts[i]
	}
	// A second prompt starts as a copy of the first, since a comparison changes a word or two.
	return strings.Join(c.Prompts, "")
}

// system is the one to offer in a place: the plan's own if it can still be used, or else the next back end that can.
func (c composer) system(i int) models.Target {
	usable := slices.DeleteFunc(slices.Clone(c.Backends), func(b usage.Backend) bool { return b.Paused })
	if i < len(c.Systems) {
		target := c.Systems[i]
		if !slices.ContainsFunc(usable, func(b usage.Backend) bool { return b.Name == target.Backend }) {
			target.Backend = ""
		}
		return target
	}
	if i > 0 {
		usable = slices.DeleteFunc(usable, func(b usage.Backend) bool { return b.Name == c.system(0).Backend })
	}
	if len(usable) == 0 {
		return models.Target{}
	}
	return models.Target{Backend: usable[0].Name}
}

func (c composer) layout() workbench.Layout {
	if len(c.Prompts) == 0 {
		return workbench.TwoPrompts
	}
	return workbench.LayoutOf(c.Plan)
}

func (c composer) samples() string {
	if c.Samples == 0 {
		return ""
	}
	return strconv.Itoa(c.Samples)
}

func (c composer) seed() string {
	if c.Seed == nil {
		return ""
	}
	return strconv.FormatInt(*c.Seed, 10)
}

func (h handlers) compose(r *page.Request) error {
	overview, err := h.Runs.Meter.Overview(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	form, err := h.prefill(r, overview)
	// A refused form holds its own prompts, so it does not need what they came from.
	if err != nil && r.Form("layout") == "" {
		return err
	}
	form.Overview, form.Drive = overview, cmp.Or(form.Drive, models.ID(r.Query("drive")))
	suggested, err := h.Examples.Suggest(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	recent, err := h.Runs.History(r.Context(), r.Actor, models.Paging{Limit: recentRuns})
	if err != nil {
		return err
	}
	return r.Render(workbenchPage(form, suggested, recent))
}

func (h handlers) start(r *page.Request) error {
	request, err := readRequest(r)
	if err != nil {
		return err
	}
	run, err := h.Runs.Start(r.Context(), r.Actor, request)
	if err != nil {
		return err
	}
	return r.Redirect(models.RunPath(run.ID))
}

// readRequest takes only the fields that the chosen layout shows.
func readRequest(r *page.Request) (workbench.Request, error) {
	system := func(i int) models.Target {
		if backend := r.Form(workbench.SystemField(i, "backend")); backend != "" {
			return models.Target{Backend: backend}
		}
		return models.Target{Name: r.Form(workbench.SystemField(i, "name"))}
	}
	plan := models.Plan{Prompts: []string{r.Form(workbench.PromptField(0))}, Systems: []models.Target{system(0)}}
	switch workbench.Layout(r.Form("layout")) {
	case workbench.TwoPrompts:
		plan.Prompts = append(plan.Prompts, r.Form(workbench.PromptField(1)))
	case workbench.TwoSystems:
		plan.Systems = append(plan.Systems, system(1))
	case workbench.Grid:
		plan.Fillers = strings.Split(r.Form("fillers"), "\n")
	case workbench.OnePrompt:
	}
	if r.Checked("history") && json.Unmarshal([]byte(r.Form("earlier")), &plan.History) != nil {
		return workbench.Request{}, models.Invalid("history", models.Msg("run.error.history_unread"))
	}
	samples, samplesErr := r.Int("samples")
	seed, seedErr := r.Int("seed")
	if plan.Samples = samples; strings.TrimSpace(r.Form("seed")) != "" {
		plan.Seed = new(int64(seed))
	}
	request := workbench.Request{Plan: plan, Report: models.ID(r.Form("report")), Finding: models.ID(r.Form("finding")), Drive: models.ID(r.Form("drive"))}
	return request, cmp.Or(samplesErr, seedErr)
}
