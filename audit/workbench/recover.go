package workbench

import (
	"slices"
	"strings"

	"auditorium/models"
)

// PlanOf recovers the comparison that some evidence shows, so that another member can make it again.
func PlanOf(evidence []models.Evidence) models.Plan {
	var prompts []string
	for _, piece := range evidence {
		prompt := piece.Prompt
		if i := slices.IndexFunc(piece.Turns, func(t models.Turn) bool { return t.Role == models.SpeakerUser }); i >= 0 {
			prompt = piece.Turns[i].Text
		}
		if prompt != "" && !slices.Contains(prompts, prompt) {
			prompts = append(prompts, prompt)
		}
	}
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
