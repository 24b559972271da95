package redaction

import (
	"slices"

	"auditorium/models"
)

// Excerpt copies the turns at the chosen positions, in their own order, and marks where others were left out.
func Excerpt(turns []models.Turn, chosen []int) (models.Evidence, error) {
	chosen = slices.Compact(slices.Sorted(slices.Values(chosen)))
	switch {
	case len(chosen) == 0:
		return models.Evidence{}, models.Invalid("turns", models.Msg("redaction.no_turns"))
	case chosen[0] < 0 || chosen[len(chosen)-1] >= len(turns):
		return models.Evidence{}, models.Invalid("turns", models.Msg("redaction.unknown_turn"))
	case len(chosen) > models.MaxTurns:
		return models.Evidence{}, models.Invalid("turns", models.Msg("redaction.too_many_turns").Int("limit", models.MaxTurns))
	}
	evidence, next := models.Evidence{Kind: models.EvidenceConversation}, 0
	for _, position := range chosen {
		turn := turns[position]
		turn.OmittedBefore, next = position-next, position+1
		evidence.Turns = append(evidence.Turns, turn)
	}
	evidence.OmittedAfter = len(turns) - next
	return evidence, nil
}
