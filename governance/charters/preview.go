package charters

import (
	"context"
	"encoding/json"

	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Difference is what sets one charter apart from the one before it.
type Difference struct {
	Changes []Change `json:"changes"`
	Effects []Effect `json:"effects" doc:"Who gains or loses which ability."`
}

// Change is one clause before and after.
type Change struct {
	Before Clause `json:"before"`
	After  Clause `json:"after"`
}

// Effect is an ability that some people gain or lose.
type Effect struct {
	Gained   bool            `json:"gained"`
	Groups   []charter.Group `json:"groups"`
	Sentence string          `json:"sentence"`
}

// Amendment is a change that someone has in mind.
type Amendment struct {
	Charter json.RawMessage `json:"charter" doc:"A JSON merge patch of the charter."`
	Version int             `json:"charter_version,omitempty" doc:"The version that it changes; the current one if left out."`
}

// Preview is what an amendment would do.
type Preview struct {
	Base int `json:"charter_version"`
	// Overtaken is set once another amendment has changed the version that it changes.
	Overtaken bool            `json:"overtaken"`
	Result    charter.Charter `json:"result"`
	Difference
}

// Preview refuses an amendment that touches a right, leaves the bounds or changes nothing, just as proposing it would.
func (s *Service) Preview(ctx context.Context, actor models.Actor, amendment Amendment) (Preview, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Preview{}, err
	}
	base, err := s.Edition(ctx, actor, amendment.Version)
	if err != nil {
		return Preview{}, err
	}
	result, err := base.Amend(amendment.Charter)
	if err != nil {
		return Preview{}, err
	}
	if models.Same(result, base.Charter) {
		return Preview{}, models.Invalid("charter", models.Msg("motion.error.no_change"))
	}
	overtaken, err := policies.AmendedSince(s.DB.Read(ctx), base.Version.Version)
	return Preview{Base: base.Version.Version, Overtaken: overtaken, Result: result, Difference: compare(ctx, base.Charter, result)}, err
}

func compare(ctx context.Context, before, after charter.Charter) Difference {
	return Difference{
		Changes: lists.Map(charter.Changes(before, after), func(c charter.Change) Change {
			return Change{Before: say(ctx, c.Before), After: say(ctx, c.After)}
		}),
		Effects: lists.Map(charter.Effects(before, after), func(e charter.Effect) Effect {
			return Effect{Gained: e.Gained, Groups: e.Groups, Sentence: i18n.M(ctx, e.Sentence())}
		}),
	}
}
