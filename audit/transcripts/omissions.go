package transcripts

import (
	"slices"

	"auditorium/models"
)

// maxMarks bounds the named marks on one turn. Further ones are kept by their kind alone.
const maxMarks = 20

func omitted(kind models.OmissionKind, name string) models.Omission {
	return models.Omission{Kind: kind, Name: line(name, titleLength)}
}

// mark notes each omission once.
func (t *Turn) mark(marks ...models.Omission) {
	for _, mark := range marks {
		if len(t.LeftOut) >= maxMarks {
			mark.Name = ""
		}
		if !slices.ContainsFunc(t.LeftOut, func(m models.Omission) bool { return m == mark || m.Kind == mark.Kind && mark.Name == "" }) {
			t.LeftOut = append(t.LeftOut, mark)
		}
	}
}

// leaveOut marks a message that is not kept. The mark goes on the words that its speaker says next, as reasoning leads
// to a reply; failing those, on their last words; failing those, on a turn of its own.
func (t *Thread) leaveOut(role models.Speaker, marks ...models.Omission) {
	if len(marks) == 0 {
		return
	}
	if t.pending.Role != role {
		t.placeMarks()
	}
	t.pending.Role = role
	t.pending.mark(marks...)
}

func (t *Thread) placeMarks() {
	last := len(t.Turns) - 1
	switch {
	case len(t.pending.LeftOut) == 0:
	case last >= 0 && t.Turns[last].Role == t.pending.Role:
		t.Turns[last].mark(t.pending.LeftOut...)
	case last < 0 && t.pending.LeftOut[0].Kind == models.OmittedHidden:
		return // A product's opening note to its model is no turn, so its mark waits for the first reply.
	default:
		t.Turns = append(t.Turns, t.pending)
	}
	t.pending = Turn{}
}

func (t *Thread) hasContent() bool { return slices.ContainsFunc(t.Turns, Turn.hasContent) }

func (t *Thread) count(kinds ...models.OmissionKind) (count int) {
	for _, turn := range t.Turns {
		for _, mark := range turn.LeftOut {
			if slices.Contains(kinds, mark.Kind) {
				count++
			}
		}
	}
	return count
}
