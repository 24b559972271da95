package chat

import (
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

const (
	// maxAnswer is in characters. It lets any answer fit into the guidance that is copied to another product.
	maxAnswer = 1000
	// shortMoment is the most turns that are likely to be all about one thing.
	shortMoment = 8
)

// Help is what a member is offered about a conversation before anything is asked of them.
type Help struct {
	Similar      []Match               `json:"similar" doc:"Descriptions that share words with it, themselves or through their reports. No model reads it."`
	Avoid        string                `json:"avoid,omitempty" doc:"The member's answer to: what should it stop doing?"`
	Guided       bool                  `json:"guided" doc:"The member's guidance has a line about this: their answer, or a similar description."`
	Instructions string                `json:"instructions" doc:"For another product's custom instructions. Once guided, it is the member's guidance; until then, the advice of similar, if any."`
	LeftOut      int                   `json:"left_out,omitempty" doc:"How many lines of guidance did not fit."`
	CheckIn      bool                  `json:"check_in" doc:"The member will be asked whether it happened again."`
	Support      []charter.SupportLink `json:"support"`
}

// Answer is what the AI should stop doing.
type Answer struct {
	Avoid string `json:"avoid" doc:"Up to 1,000 characters. It becomes a line of guidance; empty takes the line out."`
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
	help := Help{Support: rules.About.Support}
	if help.Similar, err = similar(tx, actor, conversation); err != nil {
		return Help{}, err
	}
	if help.CheckIn, err = checkInComing(tx, actor, id); err != nil {
		return Help{}, err
	}
	if flag := conversation.hurtful().Flag; flag != nil && flag.Steer {
		help.Avoid = flag.Avoid
	}
	var (
		about  []models.ID
		advice []models.Advice
	)
	for _, turn := range conversation.Turns {
		if turn.Flag != nil {
			about = append(about, turn.Flag.ID)
		}
	}
	for _, match := range help.Similar {
		if about = append(about, match.ID); match.Stance != models.StanceReject {
			advice = append(advice, models.Advice{Title: match.Title, Text: match.Text, Instead: match.Instead})
		}
	}
	own, guided, err := guidance.ToCopy(tx, actor, about)
	if help.Guided, help.Instructions = guided, guidance.Instructions(advice...); guided {
		help.Instructions, help.LeftOut = own.Text, own.LeftOut
	}
	return help, err
}

// Answer makes the member's words a line of their guidance, by flagging the reply that hurt.
func (s *Service) Answer(ctx context.Context, actor models.Actor, id models.ID, answer Answer) (Help, error) {
	err := s.DB.Write(database.KeyedBy(ctx, actor.ID), func(tx *database.Tx) error {
		conversation, err := s.load(tx, actor, id)
		if err != nil {
			return err
		}
		var problems models.Problems
		avoid, turn := problems.Optional("avoid", answer.Avoid, maxAnswer), conversation.hurtful()
		if err := problems.Err(); err != nil || turn.ID == "" || avoid == "" && turn.Flag == nil {
			return err
		}
		flag := models.TurnFlag{ID: models.NewID(), MemberID: actor.ID, ConversationID: id, TurnID: turn.ID}
		if turn.Flag != nil {
			if flag, err = findFlag(tx, actor, turn.Flag.ID); err != nil {
				return err
			}
		}
		if _, err := revise(tx, actor, flag, models.FlagContent{Reason: flag.Reason, Avoid: avoid, Steer: avoid != ""}); err != nil {
			return err
		}
		return guidance.Unmute(tx, actor, flag.ID)
	})
	if err != nil {
		return Help{}, err
	}
	return s.Help(ctx, actor, id)
}

func similar(tx *database.Tx, actor models.Actor, conversation Conversation) ([]Match, error) {
	if conversation.HoldsOnlyLink() {
		return nil, nil
	}
	matches, err := reports.SimilarDescriptions(tx, actor, conversation.gist())
	if err != nil {
		return nil, err
	}
	stances, err := database.Keyed(policies.Stances(tx, actor).
		Where("description_id IN ?", lists.Map(matches, func(m reports.Match) models.ID { return m.ID })),
		func(stance models.Stance) models.ID { return stance.DescriptionID })
	return lists.Map(matches, func(m reports.Match) Match { return Match{Match: m, Stance: stances[m.ID].Kind} }), err
}

// hurtful is the turn that help is about: the last flagged one, or else the last reply, or else the last turn.
func (c Conversation) hurtful() Turn {
	var flagged, reply, last Turn
	for _, turn := range c.Turns {
		if last = turn; turn.Role == models.SpeakerAssistant {
			reply = turn
		}
		if turn.Flag != nil {
			flagged = turn
		}
	}
	if flagged.ID != "" {
		return flagged
	} else if reply.ID != "" {
		return reply
	}
	return last
}

// gist is the flagged turns with what the member said of them. It is every turn if none is flagged, and in a short
// moment, where answering the question would otherwise change the matches.
func (c Conversation) gist() string {
	var texts []string
	for _, turn := range c.Turns {
		if turn.Flag != nil {
			texts = append(texts, turn.Text, turn.Flag.Reason, turn.Flag.Avoid)
		} else if c.Flags == 0 || c.Origin == models.ConversationPasted && len(c.Turns) <= shortMoment {
			texts = append(texts, turn.Text)
		}
	}
	return strings.Join(texts, "\n")
}
