package studypages

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"auditorium/audit/backends/usage"
	"auditorium/audit/studies"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// design is a ready way to compare, or the full form.
type design string

const (
	byHistory  design = "history"
	byGuidance design = "guidance"
	byModels   design = "models"
	custom     design = "custom"
)

// judgementsPerMinute is an estimate, for a reply of a few paragraphs.
const judgementsPerMinute = 3

// composer is the form that starts a study.
type composer struct {
	studies.Options
	about    studies.About
	modality models.Modality
	full     bool
	cost     cost
	// costChanged means that the form came back to show a new cost.
	costChanged bool
}

// cost is what a study asks of the models and of members.
type cost struct{ runs, byHand, minutes int }

func costOf(request studies.Request) (c cost) {
	samples := cmp.Or(request.Samples, studies.DefaultSamples)
	for _, arm := range request.Arms {
		if arm.Backend == "" {
			c.byHand += samples
		} else {
			c.runs += samples
		}
	}
	c.minutes = ((c.runs+c.byHand)*cmp.Or(request.Judges, studies.DefaultJudges) + judgementsPerMinute - 1) / judgementsPerMinute
	return c
}

func (c cost) key() string { return fmt.Sprint(c.runs, c.byHand, c.minutes) }

func (c cost) line() models.Message {
	var parts []models.Message
	if c.runs > 0 {
		parts = append(parts, models.Msg("study.cost.runs").Int("runs", c.runs))
	}
	if c.byHand > 0 {
		parts = append(parts, models.Msg("study.cost.by_hand").Int("replies", c.byHand))
	}
	return models.Msg("study.cost").Phrase("parts", append(parts, models.Msg("study.cost.minutes").Int("minutes", c.minutes))...)
}

func (h handlers) composer(r *page.Request) (c composer, err error) {
	c.about = studies.About{
		Description: models.ID(r.Query("description")), Finding: models.ID(r.Query("finding")),
		Repeats: models.ID(r.Query("repeats")), Response: models.ID(r.Query("response")),
	}
	if c.Options, err = h.studies.Options(r.Context(), r.Actor, c.about); err != nil {
		return c, err
	}
	c.full, c.modality = design(r.Query("design")) == custom, models.ModalityText
	switch asked := models.Modality(r.Query("modality")); {
	case c.Earlier != nil:
		c.modality = c.Earlier.Modality
	case slices.Contains(models.Modalities(), asked):
		c.modality = asked
	case len(c.Cases) > 0:
		c.modality = c.Cases[0].Modality
	}
	c.Cases = slices.DeleteFunc(c.Cases, func(o studies.CaseOption) bool { return o.Modality != c.modality })
	c.Backends = slices.DeleteFunc(c.Backends, func(b usage.Backend) bool { return b.Modality != c.modality || b.Paused })

	usual := studies.Request{Arms: slices.Repeat([]studies.ArmRequest{{Backend: c.backend(0)}}, c.armsAtFirst())}
	if c.Earlier != nil {
		usual.Samples, usual.Judges = c.Earlier.Samples, c.Earlier.Judges
	}
	if c.cost = costOf(usual); r.Form("costed") != "" {
		if request, err := c.read(r); err == nil {
			c.cost = costOf(request)
		}
	}
	return c, nil
}

func (h handlers) compose(r *page.Request) error {
	c, err := h.composer(r)
	if err != nil {
		return err
	}
	return r.Render(composePage(c))
}

func (h handlers) start(r *page.Request) error {
	c, err := h.composer(r)
	if err != nil {
		return err
	}
	request, err := c.read(r)
	if err != nil {
		return err
	}
	// A study never starts at a cost that the form has not shown.
	if c.costChanged = r.Form("costed") != c.cost.key(); c.costChanged {
		return r.Render(composePage(c))
	}
	study, err := h.studies.Start(r.Context(), r.Actor, request)
	if err != nil {
		return err
	}
	return r.Done(models.StudyPath(study.ID), "study.start.done")
}

// unused is the choice of model that leaves an arm of the full form out. No back end can have that name.
const unused = " "

func (c composer) read(r *page.Request) (studies.Request, error) {
	arm := func(i int) studies.ArmRequest {
		field := func(part string) string { return r.Form(studies.ArmField(i, part)) }
		return studies.ArmRequest{
			Backend: field("backend"), System: field("system"), History: models.HistoryShown(field("history")),
			Guidance: r.Checked(studies.ArmField(i, "guidance")), SwapFrom: field("swap_from"), SwapTo: field("swap_to"),
		}
	}
	request := studies.Request{About: c.about, Modality: c.modality}
	first, second := arm(0), arm(0)
	switch {
	case c.Earlier != nil:
		for i := range c.Earlier.Arms {
			request.Arms = append(request.Arms, arm(min(i, c.models()-1)))
		}
		request.Samples, request.Judges = c.Earlier.Samples, c.Earlier.Judges
		return request, nil
	case c.full:
		for i := range studies.MaxArms {
			if arm(i).Backend != unused {
				request.Arms = append(request.Arms, arm(i))
			}
		}
	default:
		switch design(r.Form("design")) {
		case byHistory:
			second.History = models.LastMessage
		case byGuidance:
			second.Guidance = true
		case byModels:
			second = arm(1)
		default:
			return request, models.Invalid("design", models.Msg("error.required"))
		}
		request.Arms = []studies.ArmRequest{first, second}
	}
	request.Cases = readCases(r)
	var samplesErr, judgesErr error
	request.Samples, samplesErr = r.Int("samples")
	request.Judges, judgesErr = r.Int("judges")
	return request, cmp.Or(samplesErr, judgesErr)
}

func readCases(r *page.Request) (cases []studies.CaseRequest) {
	for _, value := range r.FormValues("cases") {
		report, number, _ := strings.Cut(value, " ")
		exchange, _ := strconv.Atoi(number) // Anything else asks for the usual one.
		cases = append(cases, studies.CaseRequest{Report: models.ID(report), Exchange: exchange})
	}
	if written := strings.TrimSpace(r.Form("written")); written != "" {
		cases = append(cases, studies.Written(written, r.Checked("shareable")))
	}
	return cases
}

func (c composer) armsAtFirst() int {
	switch {
	case c.Earlier != nil:
		return len(c.Earlier.Arms)
	case c.full:
		return 1
	}
	return 2
}

// models is how many a repeat must choose.
func (c composer) models() int {
	if c.Earlier.SystemsDiffer() {
		return len(c.Earlier.Arms)
	}
	return 1
}

// backend is the one to offer first for an arm, or empty if there is none.
func (c composer) backend(arm int) string {
	if len(c.Backends) == 0 {
		return ""
	}
	return c.Backends[min(arm, len(c.Backends)-1)].Name
}

func (c composer) backendChoices(optional bool) (choices []ui.Choice) {
	if optional {
		choices = append(choices, ui.Choice{Value: unused, Label: "study.form.unused"})
	}
	for _, backend := range c.Backends {
		choices = append(choices, ui.Choice{Value: backend.Name, Text: backend.Label})
	}
	return append(choices, ui.Choice{Label: "study.form.by_hand"})
}

func (c composer) designs() []design {
	if c.modality == models.ModalityImage {
		return []design{byGuidance, byModels}
	}
	return []design{byHistory, byGuidance, byModels}
}

// usualDesign is the one about history, unless no case has any.
func (c composer) usualDesign() design {
	if slices.ContainsFunc(c.Cases, func(o studies.CaseOption) bool { return o.Usual && o.History }) {
		return byHistory
	}
	return byGuidance
}

func caseValue(o studies.CaseOption) string { return string(o.Report) + " " + strconv.Itoa(o.Exchange) }

func (c composer) caseChoices() []ui.Choice {
	return lists.Map(c.Cases, func(o studies.CaseOption) ui.Choice {
		choice := ui.Choice{Value: caseValue(o), Text: o.Title}
		if o.Prompt != "" {
			choice.Text += ": “" + o.Prompt + "”"
		}
		if o.Private {
			choice.Hint = "study.form.case.private"
		} else if o.Asks {
			choice.Hint = "study.form.case.asks"
		}
		return choice
	})
}

// usualCases is one from each report that is shared already and can be used at once.
func (c composer) usualCases() []string {
	values := []string{}
	for _, o := range c.Cases {
		if o.Usual && !o.Asks && !o.Private && len(values) < studies.MaxCases {
			values = append(values, caseValue(o))
		}
	}
	return values
}

func (c composer) title() models.Key {
	switch {
	case c.about.Response != "":
		return "study.retest"
	case c.Earlier != nil:
		return "study.repeat"
	}
	return "study.question"
}
