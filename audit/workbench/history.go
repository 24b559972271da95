package workbench

import (
	"unicode/utf8"

	"auditorium/models"
)

// MaxHistory is the most characters that can come before a run's prompts.
const MaxHistory = models.MaxTurn

// checkHistory refuses a history that is too long, since a model that got only part of it would answer another question.
func checkHistory(p *models.Problems, history models.History) models.History {
	length := 0
	for _, text := range history.Context {
		length += utf8.RuneCountInString(p.Optional("history", text, MaxHistory))
	}
	for _, turn := range history.Turns {
		models.OneOf(p, "history", turn.Role, models.Speakers())
		length += utf8.RuneCountInString(p.Optional("history", turn.Text, MaxHistory))
	}
	if length > MaxHistory || len(history.Context)+len(history.Turns) > models.MaxTurns {
		p.Add("history", models.Msg("run.error.history").Int("limit", MaxHistory).Int("turns", models.MaxTurns))
	}
	return history
}
