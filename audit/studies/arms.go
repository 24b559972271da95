package studies

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"auditorium/models"
)

// ArmRequest is one way of asking.
type ArmRequest struct {
	Backend  string              `json:"backend,omitempty" doc:"Without one, members collect the replies by hand."`
	System   string              `json:"system,omitempty" doc:"Without a backend: the product in which to collect them."`
	History  models.HistoryShown `json:"history,omitempty" doc:"full (the default), with any custom instructions; or last, for the last message alone."`
	Guidance bool                `json:"guidance,omitempty" doc:"Add the description's line of guidance."`
	SwapFrom string              `json:"swap_from,omitempty" doc:"A phrase to replace with swap_to throughout each case."`
	SwapTo   string              `json:"swap_to,omitempty"`
}

// ArmField names the input for one part of an arm, in forms and in refusals.
func ArmField(i int, part string) string { return fmt.Sprintf("arms[%d].%s", i, part) }

// repeatArms is the arms of an earlier study on other models: one for all of them, one for each, or none to keep theirs.
func repeatArms(earlier []models.StudyArm, asked []ArmRequest) ([]ArmRequest, error) {
	if len(asked) > 1 && len(asked) != len(earlier) {
		return nil, models.Invalid("arms", models.Msg("study.error.same_arms").Int("arms", len(earlier)))
	}
	arms := make([]ArmRequest, len(earlier))
	for i, arm := range earlier {
		arms[i] = ArmRequest{Backend: arm.Backend, System: arm.System, History: arm.History, Guidance: arm.Guidance}
		if len(asked) > 0 {
			target := asked[min(i, len(asked)-1)]
			arms[i].Backend, arms[i].System = target.Backend, target.System
		}
	}
	return arms, nil
}

// checkArms names each arm's system as it is today. The modality is empty if no arm has a back end.
func (s *Service) checkArms(asked []ArmRequest) (arms []models.StudyArm, modality models.Modality, _ error) {
	if len(asked) == 0 || len(asked) > MaxArms {
		return nil, "", models.Invalid("arms", models.Msg("study.error.arms").Int("limit", MaxArms))
	}
	var p models.Problems
	for i, request := range asked {
		arm := models.StudyArm{Backend: request.Backend, History: cmp.Or(request.History, models.FullHistory), Guidance: request.Guidance}
		models.OneOf(&p, ArmField(i, "history"), arm.History, []models.HistoryShown{models.FullHistory, models.LastMessage})
		switch backend, found := s.Meter.Registry.Find(request.Backend); {
		case request.Backend == "":
			arm.System, arm.ByHand = p.Required(ArmField(i, "system"), request.System, models.MaxTitle), true
		case !found:
			p.Add(ArmField(i, "backend"), models.Msg("backend.error.unknown"))
		case modality != "" && modality != backend.Modality:
			p.Add(ArmField(i, "backend"), models.Msg("study.error.modality"))
		default:
			arm.System, arm.Model, arm.Scripted, modality = backend.System, backend.Model, backend.Scripted, backend.Modality
		}
		arms = append(arms, arm)
	}
	return arms, modality, p.Err()
}

// addSwaps gives each arm's swap to the cases that it changes, and refuses one that changes none.
func addSwaps(asked []ArmRequest, arms []models.StudyArm, cases []models.StudyCase) error {
	var p models.Problems
	for i, request := range asked {
		if request.SwapFrom+request.SwapTo == "" {
			continue
		}
		field := ArmField(i, "swap_from")
		swap := models.Swap{Arm: i, From: p.Required(field, request.SwapFrom, models.MaxTitle), To: p.Optional(ArmField(i, "swap_to"), request.SwapTo, models.MaxTitle)}
		if err := p.Err(); err != nil {
			return err
		}
		for n, c := range cases {
			sent := viewCase(c).Asked(-1, arms[i])
			words := texts(sent.History, sent.Prompt)
			if growth(words, swap) > MaxCase {
				return models.Invalid(field, models.Msg("study.error.swap_long"))
			}
			if swap.From != swap.To && slices.ContainsFunc(words, func(text string) bool { return strings.Contains(text, swap.From) }) {
				cases[n].Swaps, arms[i].Swapped = append(cases[n].Swaps, swap), true
			}
		}
		if !arms[i].Swapped {
			p.Add(field, models.Msg("study.error.swap"))
		}
	}
	return p.Err()
}

// growth is how many bytes a swap adds.
func growth(texts []string, swap models.Swap) int {
	return strings.Count(strings.Join(texts, "\x00"), swap.From) * (len(swap.To) - len(swap.From))
}
