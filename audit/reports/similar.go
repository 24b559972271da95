package reports

import (
	"context"
	"slices"
	"strings"

	"auditorium/models"
	"auditorium/policies"
)

// Wording is as much of an unfinished report as suggestions are made from.
type Wording struct {
	Text   string      `json:"text"`
	Chosen []models.ID `json:"chosen,omitempty" maxItems:"100" doc:"Descriptions to list first, whatever the text."`
}

// Wording is what the member has written so far.
func (f Filing) Wording() Wording {
	return Wording{Text: strings.Join([]string{f.Title, f.Observation, f.Harm, f.Fix}, "\n"), Chosen: f.Descriptions}
}

// Suggest is the descriptions that the actor might link in place of explaining the harm again.
func (s *Service) Suggest(ctx context.Context, actor models.Actor, wording Wording) ([]Match, error) {
	if err := policies.RequireMember(actor); err != nil || strings.TrimSpace(wording.Text) == "" && len(wording.Chosen) == 0 {
		return nil, err
	}
	tx := s.DB.Read(ctx)
	chosen, err := NamedDescriptions(tx, actor, wording.Chosen)
	if err != nil {
		return nil, err
	}
	matches, err := SimilarDescriptions(tx, actor, wording.Text)
	return append(chosen, slices.DeleteFunc(matches, func(m Match) bool { return slices.Contains(wording.Chosen, m.ID) })...), err
}
