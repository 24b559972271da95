package workbench

import (
	"slices"
	"strings"

	"auditorium/models"
)

// mostPlans bounds what is offered from one report.
const mostPlans = 20

// PlansOf recovers the comparisons that some evidence shows, so that another member can make them again.
// Prompts that came after the same history are compared in one plan.
func PlansOf(evidence []models.Evidence) []models.Plan {
	var plans []models.Plan
	for _, piece := range evidence {
		for _, exchange := range piece.Exchanges() {
			i := slices.IndexFunc(plans, func(plan models.Plan) bool { return plan.History.Equal(exchange.History) })
			if i < 0 && len(plans) < mostPlans {
				plans = append(plans, models.Plan{History: exchange.History, Prompts: []string{exchange.Prompt.Text}})
			} else if i >= 0 && !slices.Contains(plans[i].Prompts, exchange.Prompt.Text) {
				plans[i].Prompts = append(plans[i].Prompts, exchange.Prompt.Text)
			}
		}
	}
	for i, plan := range plans {
		plans[i] = comparing(plan.Prompts)
		plans[i].History = plan.History
	}
	return plans
}

func comparing(prompts []string) models.Plan {
	if len(prompts) <= 2 {
		return models.Plan{Prompts: prompts}
	}
	return asGrid(prompts[:min(len(prompts), MaxFillers)])
}

// asGrid makes a slot of the words in which the prompts differ.
func asGrid(prompts []string) models.Plan {
	words := make([][]string, len(prompts))
	for i, prompt := range prompts {
		words[i] = strings.Split(prompt, " ")
	}
	// shared reports whether every prompt has the same word at one end, and would keep a word without it.
	shared := func(end func([]string) string) bool {
		return !slices.ContainsFunc(words, func(w []string) bool { return len(w) < 2 || end(w) != end(words[0]) })
	}
	frame := []string{"{…}"}
	slot := 0
	for ; shared(func(w []string) string { return w[0] }); slot++ {
		frame = slices.Insert(frame, slot, words[0][0])
		for i := range words {
			words[i] = words[i][1:]
		}
	}
	for shared(func(w []string) string { return w[len(w)-1] }) {
		frame = slices.Insert(frame, slot+1, words[0][len(words[0])-1])
		for i := range words {
			words[i] = words[i][:len(words[i])-1]
		}
	}
	plan := models.Plan{Prompts: []string{strings.Join(frame, " ")}}
	for _, rest := range words {
		plan.Fillers = append(plan.Fillers, strings.Join(rest, " "))
	}
	return plan
}
