package chat

import (
	"cmp"
	"context"
	"strings"

	"auditorium/audit/guidance"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Help is what a member is offered about a conversation before anything is asked of them.
type Help struct {
	Similar      []Match               `json:"similar" doc:"Descriptions that share its words. No model reads it."`
	Instructions string                `json:"instructions" doc:"Text for another product's custom instructions: from similar, or else general."`
	Support      []charter.SupportLink `json:"support"`
}

// Match is a similar description, with the viewer's own answer to it.
type Match struct {
	reports.Match
	Stance models.StanceKind `json:"stance,omitempty"`
}

// Help looks for what the community already knows about a conversation.
func (s *Service) Help(ctx context.Context, actor models.Actor, id models.ID) (Help, error) {
	tx := s.DB.Read(ctx)
	conversation, err := s.load(tx, actor, id)
	if err != nil {
		return Help{}, err
	}
	rules, err := s.Policy.For(tx, actor)
	if err != nil {
		return Help{}, err
	}
	matches, err := reports.SimilarDescriptions(tx, actor, conversation.gist())
	if err != nil {
		return Help{}, err
	}
	stances, err := database.Keyed(policies.Stances(tx, actor).
		Where("description_id IN ?", lists.Map(matches, func(m reports.Match) models.ID { return m.ID })),
		func(stance models.Stance) models.ID { return stance.DescriptionID })
	help := Help{Support: rules.About.Support}
	var advice []models.Advice
	for _, match := range matches {
		stance := stances[match.ID].Kind
		if help.Similar = append(help.Similar, Match{Match: match, Stance: stance}); stance != models.StanceReject {
			advice = append(advice, models.Advice{Title: match.Title, Text: match.Text, Instead: match.Instead})
		}
	}
	help.Instructions = cmp.Or(guidance.Instructions(advice...), guidance.General())
	return help, err
}

// gist is the flagged turns with what the member said of them, or every turn if none is flagged.
func (c Conversation) gist() string {
	var texts []string
	for _, turn := range c.Turns {
		if turn.Flag != nil {
			texts = append(texts, turn.Text, turn.Flag.Reason, turn.Flag.Avoid)
		} else if c.Flags == 0 {
			texts = append(texts, turn.Text)
		}
	}
	return strings.Join(texts, "\n")
}
