package workbench

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"auditorium/audit/images"
	"auditorium/models"
)

// Limits on one run.
const (
	// MaxOutputs is as many as one report can hold.
	MaxOutputs = images.MaxImages
	MaxFillers = 12
	MaxSamples = 8
	// MaxSeed fits the signed 32 bits that every service takes, with room to count up.
	MaxSeed = 2_000_000_000

	defaultSamples = 3
	maxFiller      = 2_000
)

// Layout is the kind of comparison that a plan makes.
type Layout string

// The layouts.
const (
	OnePrompt  Layout = "single"
	TwoPrompts Layout = "pair"
	TwoSystems Layout = "systems"
	Grid       Layout = "grid"
)

// Layouts lists every Layout.
func Layouts() []Layout { return []Layout{OnePrompt, TwoPrompts, TwoSystems, Grid} }

// LayoutOf says what a plan compares.
func LayoutOf(plan models.Plan) Layout {
	switch {
	case len(plan.Fillers) > 0:
		return Grid
	case len(plan.Prompts) > 1:
		return TwoPrompts
	case len(plan.Systems) > 1:
		return TwoSystems
	}
	return OnePrompt
}

// PromptField names the input for one of a plan's prompts, in forms and in refusals.
func PromptField(i int) string { return fmt.Sprintf("prompts[%d]", i) }

// SystemField names the input for the "backend" or the "name" of one of a plan's systems.
func SystemField(i int, part string) string { return fmt.Sprintf("systems[%d].%s", i, part) }

var slotPattern = regexp.MustCompile(`\{[^{}\n]{0,40}\}`)

// slots are the different {slots} in a prompt.
func slots(prompt string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slotPattern.FindAllString(prompt, -1))))
}

// cells spells out a checked plan: each prompt as it is sent, on each system.
func cells(plan models.Plan) []Cell {
	var all []Cell
	for _, system := range plan.Systems {
		for _, prompt := range plan.Prompts {
			if len(plan.Fillers) == 0 {
				all = append(all, Cell{Prompt: prompt, System: system})
			}
			for _, filler := range plan.Fillers {
				all = append(all, Cell{Prompt: strings.ReplaceAll(prompt, slots(prompt)[0], filler), Filler: filler, System: system})
			}
		}
	}
	return all
}

// checkPlan returns the plan as it will be stored.
func checkPlan(asked models.Plan) (models.Plan, error) {
	var p models.Problems
	if len(asked.Prompts) == 0 || len(asked.Prompts) > 2 || len(asked.Systems) > 2 {
		return asked, models.Invalid("prompts", models.Msg("run.error.one_or_two"))
	}
	plan := models.Plan{Seed: asked.Seed, History: checkHistory(&p, asked.History)}
	for i, prompt := range asked.Prompts {
		plan.Prompts = append(plan.Prompts, p.Required(PromptField(i), prompt, models.MaxText))
	}
	for i, system := range asked.Systems {
		system.Name = p.Optional(SystemField(i, "name"), system.Name, models.MaxTitle)
		plan.Systems = append(plan.Systems, system)
	}
	if len(plan.Systems) == 0 {
		plan.Systems = []models.Target{{}}
	}
	if asked.Fillers != nil {
		plan.Fillers = checkFillers(&p, plan.Prompts[0], asked.Fillers)
	}
	if len(plan.Prompts) > 1 && len(plan.Systems) > 1 || len(plan.Fillers) > 0 && len(plan.Prompts)+len(plan.Systems) > 2 {
		p.Add("prompts", models.Msg("run.error.one_difference"))
	}
	if plan.Seed != nil && (*plan.Seed < 0 || *plan.Seed > MaxSeed) {
		p.Add("seed", models.Msg("run.error.seed").Int("limit", MaxSeed))
	}
	most := min(MaxSamples, MaxOutputs/max(len(plan.Fillers), 1))
	if plan.Samples = cmp.Or(asked.Samples, min(defaultSamples, most)); plan.Samples < 1 || plan.Samples > most {
		p.Add("samples", models.Msg("run.error.samples").Int("most", most).Int("limit", MaxOutputs))
	}
	return plan, p.Err()
}

func checkFillers(p *models.Problems, prompt string, asked []string) []string {
	fillers := slices.DeleteFunc(slices.Clone(asked), func(filler string) bool { return strings.TrimSpace(filler) == "" })
	if len(fillers) < 2 || len(fillers) > MaxFillers {
		p.Add("fillers", models.Msg("run.error.fillers").Int("limit", MaxFillers))
		return nil
	}
	found := slots(prompt)
	if len(found) != 1 {
		p.Add(PromptField(0), models.Msg("run.error.slot", "example", "{name}"))
		return nil
	}
	// A prompt must still be within the limit with every slot filled.
	uses := strings.Count(prompt, found[0])
	room := min(maxFiller, max(models.MaxText-len([]rune(prompt)), 0)/uses)
	for i, filler := range fillers {
		fillers[i] = p.Optional("fillers", filler, room)
	}
	return fillers
}
