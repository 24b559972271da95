package transcripts

import (
	"slices"

	"auditorium/models"
)

// turnStarts picks the labels that begin a turn. doubt is set where one could be read either way.
func turnStarts(labels []label, speakers pair, told bool) (starts []label, doubt bool) {
	form, first := speakers.form(), speakers.first()
	for i, l := range labels {
		if l.line < first.line || l.form < form {
			continue
		}
		begins, unsure := true, false
		switch role := speakers.role(l); {
		case role == "" && form == stamped: // A third person in a group.
			unsure = true
		case role == "":
			begins, unsure = false, !told && (l.form == form || form == inline) && form != bare && hintFrom(l.key).strong
		case !told && form == inline && len(starts) > 0:
			begins, unsure = speakers.beginsTurn(labels, i, starts[len(starts)-1])
		}
		if doubt = doubt || unsure; begins {
			starts = append(starts, l)
		}
	}
	return starts, doubt
}

// beginsTurn judges a speaker's label that has words on its line, and so may be part of the turn that began at current.
func (p pair) beginsTurn(labels []label, i int, current label) (begins, unsure bool) {
	role := p.role(labels[i])
	roleAt := func(at int) models.Speaker {
		if at < 0 || at >= len(labels) {
			return noLabel
		}
		return p.role(labels[at])
	}
	switch {
	case role == p.role(current): // Only one-line messages are taken to follow one another from the same speaker.
		begins = labels[i].adjacent && labels[i-1].line == current.line
		return begins, !begins || role == models.SpeakerAssistant
	case role == models.SpeakerAssistant, roleAt(i+1) == models.SpeakerAssistant:
		return true, false
	case roleAt(i-1) == "" && roleAt(i-2) == models.SpeakerUser: // The last line of a script.
		return false, true
	case roleAt(i+1) != "":
		return true, false
	}
	// A third name follows. If the person then speaks again before the AI does, this is a script that the AI wrote.
	next := slices.IndexFunc(labels[i+1:], func(l label) bool { return p.role(l) != "" })
	if next < 0 {
		return labels[i].key != "you", true
	}
	answered := roleAt(i+1+next) == models.SpeakerAssistant
	return answered, !answered
}

// noLabel is the role beyond either end of the labels. An empty one is a third name's.
const noLabel models.Speaker = "none"
