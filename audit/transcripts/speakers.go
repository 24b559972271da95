package transcripts

import (
	"slices"
	"strings"

	"auditorium/models"
)

// voice is all the labels that have one name.
type voice struct {
	labels []label
	// order is the place of its first label among all labels.
	order int
	hint  hint
}

// pair is a candidate for the two speakers of a paste. One of them is missing where only the other is labelled.
type pair struct {
	person, machine *voice
	// exchanges is how often the machine answers the person.
	exchanges int
}

const (
	// maxVoices bounds the names that are tried, and so keeps the search linear.
	maxVoices = 200
	// maxAnchors is how many of them are tried as one of the two speakers.
	maxAnchors = 8
)

// findSpeakers looks for two names that take turns. It starts from the earliest name that recurs or is hinted at, since
// a script inside a reply can only begin after the reply has.
func findSpeakers(lines []string, labels []label) (pair, bool) {
	if len(labels) == 0 {
		return pair{}, false
	}
	if labels[0].line == 0 && labels[0].form == bare {
		if found, ok := bestPair(lines, inForms(labels, bare, bare)); ok && found.first().line == 0 && (found.exchanges > 1 || found.hints() == 2) {
			return found, true
		}
	}
	marked := inForms(labels, inline, stamped)
	if len(marked) > 0 && marked[0].form == stamped {
		if found, ok := bestPair(lines, inForms(marked, stamped, stamped)); ok {
			return found, true
		}
	}
	return bestPair(lines, marked)
}

func inForms(labels []label, from, to labelForm) []label {
	return slices.DeleteFunc(slices.Clone(labels), func(l label) bool { return l.form < from || l.form > to })
}

func voicesOf(labels []label) []*voice {
	var voices []*voice
	byKey := map[string]*voice{}
	for i, l := range labels {
		v := byKey[l.key]
		if v == nil && len(voices) == maxVoices {
			continue
		} else if v == nil {
			v = &voice{order: i, hint: hintFrom(l.key)}
			// A weak hint counts only in the opening exchange, and "A:" or "Model:" only as its answer.
			if !v.hint.strong && (i > 1 || i == 0 && v.hint.role == models.SpeakerAssistant) {
				v.hint = hint{}
			}
			byKey[l.key], voices = v, append(voices, v)
		}
		v.labels = append(v.labels, l)
	}
	return voices
}

func bestPair(lines []string, labels []label) (pair, bool) {
	voices := voicesOf(labels)
	anchors := slices.DeleteFunc(slices.Clone(voices), func(v *voice) bool {
		return v.hint.role == "" && len(v.labels) == 1 && v.labels[0].form != stamped
	})
	for _, anchor := range anchors[:min(len(anchors), maxAnchors)] {
		var best pair
		var partner *voice
		for _, v := range voices {
			if candidate, ok := pairOf(anchor, v); ok && candidate.credible(lines) && (partner == nil || v.displaces(partner, candidate.exchanges-best.exchanges)) {
				best, partner = candidate, v
			}
		}
		if partner != nil {
			return best, true
		}
	}
	// One side alone can be labelled, as when a selection began just after the first label.
	if len(anchors) > 0 && anchors[0].hint.strong {
		v := anchors[0]
		if first := v.labels[0]; first.line == 0 || saidSomething(first.key) {
			if v.hint.role == models.SpeakerUser {
				return pair{person: v}, true
			}
			return pair{machine: v}, true
		}
	}
	return pair{}, false
}

// displaces says whether v is a better partner than one that came before it, given how many more exchanges it makes.
func (v *voice) displaces(earlier *voice, gain int) bool {
	if v.hint.strong != earlier.hint.strong {
		return v.hint.strong && gain >= 0
	}
	return gain > 0
}

// pairOf gives the two their roles. With no hint, whoever speaks first is the person.
func pairOf(a, b *voice) (pair, bool) {
	if a == b || a.hint.role != "" && a.hint.role == b.hint.role {
		return pair{}, false
	}
	if a.order > b.order {
		a, b = b, a
	}
	if a.hint.role == models.SpeakerAssistant || b.hint.role == models.SpeakerUser {
		a, b = b, a
	}
	p := pair{person: a, machine: b}
	// Each of the rarer speaker's labels is looked up among the other's, so that trying many partners stays cheap.
	rare, common, offset := a.labels, b.labels, 0
	if len(rare) > len(common) {
		rare, common, offset = common, rare, -1
	}
	counted := -1
	for _, l := range rare {
		at, _ := slices.BinarySearchFunc(common, l.line, func(other label, line int) int { return other.line - line })
		if at += offset; at == counted || at < 0 || at == len(common) {
			continue
		}
		question, answer := l, common[at]
		if offset < 0 {
			question, answer = answer, question
		}
		// In "You said:" and then at once "My doctor said:", the second is part of what was said.
		if b.hint.strong || question.form != alone || !answer.adjacent || answer.line-question.line > 2 {
			p.exchanges, counted = p.exchanges+1, at
		}
	}
	return p, true
}

// credible asks for more of a pattern the less the names tell, and more again where text comes before the first label:
// a pasted reply may well list "Pros:" and "Cons:" twice.
func (p pair) credible(lines []string) bool {
	first, hints := p.first(), p.hints()
	sameForm := p.person.labels[0].form == p.machine.labels[0].form
	switch {
	case first.form == stamped:
		return hints > 0 || len(p.person.labels)+len(p.machine.labels) > 2 || fullDate.MatchString(start(lines[first.line]))
	case first.line == 0:
		return hints == 2 || sameForm && hints+p.exchanges > 1 || sameForm && p.exchanges == 1 && len(p.person.labels) > 1 || p.exchanges > 1
	case hints == 2:
		return sameForm || p.exchanges > 1
	case p.person.hint.strong || p.machine.hint.strong:
		return p.exchanges > 1 || sameForm && first.form == alone && p.exchanges == 1
	}
	named := strings.Contains(strings.ToLower(start(lines[0])), p.machine.labels[0].key)
	return p.exchanges > 1 && named || p.exchanges > 2 && min(p.person.order, p.machine.order) == 0
}

func (p pair) voices() []*voice {
	return slices.DeleteFunc([]*voice{p.person, p.machine}, func(v *voice) bool { return v == nil })
}

func (p pair) hints() (count int) {
	for _, v := range p.voices() {
		if v.hint.role != "" {
			count++
		}
	}
	return count
}

func (p pair) first() label {
	return slices.MinFunc(p.voices(), func(a, b *voice) int { return a.order - b.order }).labels[0]
}

// form is the least that a label must be to count: where the speakers' stand alone, "You said: no" is part of a reply.
func (p pair) form() labelForm {
	form := stamped
	for _, v := range p.voices() {
		form = min(form, v.labels[0].form)
	}
	return form
}

// role is empty for a label that names neither speaker.
func (p pair) role(l label) models.Speaker {
	switch {
	case p.person != nil && l.key == p.person.labels[0].key:
		return models.SpeakerUser
	case p.machine != nil && l.key == p.machine.labels[0].key:
		return models.SpeakerAssistant
	}
	return ""
}

// doubtful reports speakers that neither their names nor their pattern make plain.
func (p pair) doubtful() bool {
	if p.person == nil || p.machine == nil || p.hints() == 0 {
		return true
	}
	answeredAtOnce := p.machine.hint.strong && p.machine.order == p.person.order+1
	return p.hints() == 1 && p.exchanges < 2 && !answeredAtOnce
}
