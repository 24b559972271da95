package chat

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"auditorium/internal/i18n"
	"auditorium/internal/markup"
	"auditorium/models"
)

// replies are the chosen turns that a model wrote, with the one that a report is about first: the latest that is
// flagged, or else the latest.
func (c Conversation) replies(selection Selection) []Turn {
	chosen := make(map[models.ID]bool, len(selection.Turns))
	for _, id := range selection.Turns {
		chosen[id] = true
	}
	var flagged, others []Turn
	for _, turn := range slices.Backward(c.Turns) {
		switch {
		case !chosen[turn.ID] || turn.Role != models.SpeakerAssistant:
		case turn.Flag != nil:
			flagged = append(flagged, turn)
		default:
			others = append(others, turn)
		}
	}
	return append(flagged, others...)
}

// systemOf names the system that wrote the first of the replies. The conversation's own name for it, which the member
// can correct, is right only for the model of its latest reply.
func (c Conversation) systemOf(replies []Turn) string {
	if len(replies) == 0 || c.Backend == "" {
		return c.System
	}
	reply, latest := replies[0], c.Turns[len(c.Turns)-1]
	if reply.Model == latest.Model && (reply.System == "" || reply.System == latest.System) {
		return c.System
	}
	return cmp.Or(reply.System, reply.Model)
}

// provenance is the line that heads evidence: each model that wrote a reply, and any reason to read one with care.
func provenance(ctx context.Context, replies []Turn) string {
	var names, notes []string
	add := func(list *[]string, text string) {
		if text != "" && !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
	}
	for _, reply := range replies {
		add(&names, reply.Model)
		if reply.Outcome != "" && reply.Outcome != models.OutcomeComplete {
			add(&notes, i18n.E(ctx, "outcome", reply.Outcome))
		}
		for _, warning := range reply.Warnings {
			add(&notes, i18n.M(ctx, warning.Brief()))
		}
	}
	if len(names) > 0 {
		notes = slices.Insert(notes, 0, strings.Join(names, ", "))
	}
	return markup.Excerpt(strings.Join(notes, " · "), models.MaxTitle-1)
}
