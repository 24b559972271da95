package transcripts

import (
	"regexp"
	"slices"
	"strings"

	"auditorium/models"
)

const (
	maxPasteBytes = 4 << 20
	// maxPasteLines bounds the memory for telling speakers apart. A longer text is kept whole.
	maxPasteLines = 200_000
)

// What a chat page puts around the conversation. Each is set aside only at the one place where the page has it.
var (
	sidebarStart = regexp.MustCompile(`^(?:Skip to content|Ir al contenido|Saltar al contenido|Passer au contenu|Weiter zum Inhalt)$`)
	beforeReply  = regexp.MustCompile(`^(?:Show thinking|Stopped thinking|Memory updated|Updated saved memory` +
		`|Thought for (?:a (?:few|couple of) seconds|a second|(?:\d+ ?(?:m|s|seconds?|minutes?) ?)+))$`)
	belowChat = regexp.MustCompile(`^(?:ChatGPT|Claude|Gemini)(?: is AI and)? can make mistakes[.,] ?(?:Check important info|Please double|so double|including about).{0,60}$`)
)

// Paste reads text that was copied from a chat page, or typed as a transcript. Every line ends in a turn or in SetAside,
// less the speakers' labels. Where the speakers are not plain it warns, and where none are found the text stays whole.
func Paste(text string) Conversation {
	lines := pastedLines(text)
	if len(lines) > maxPasteLines {
		return PasteWhole(text)
	}
	labels := findLabels(lines)
	speakers, found := findSpeakers(lines, labels)
	if !found {
		return PasteWhole(text)
	}
	return cutAtLabels(lines, labels, speakers, false)
}

// PasteWhole keeps text as one turn, the AI's: what people paste with no labels is most often the reply that hurt.
func PasteWhole(text string) Conversation {
	var c Conversation
	if c.say(Turn{Role: models.SpeakerAssistant, Text: strings.Join(pastedLines(text), "\n")}); len(c.Turns) > 0 {
		c.warn(GuessedSpeakers)
	}
	c.finish()
	return c
}

// PasteBetween is Paste with the two speakers' labels given. It reports each side whose label starts no line.
func PasteBetween(text, person, machine string) (c Conversation, missing []models.Speaker) {
	lines := pastedLines(text)
	labels := findLabels(lines[:min(len(lines), maxPasteLines)])
	named := func(name string, role models.Speaker) *voice {
		key := labelKey(strings.Trim(name, " :：*#"))
		own := slices.DeleteFunc(slices.Clone(labels), func(l label) bool { return l.key != key })
		if marked := inForms(own, inline, stamped); len(marked) > 0 {
			own = marked
		}
		if len(own) == 0 {
			missing = append(missing, role)
			return nil
		}
		return &voice{labels: own, order: own[0].line}
	}
	speakers := pair{person: named(person, models.SpeakerUser), machine: named(machine, models.SpeakerAssistant)}
	if len(missing) > 0 {
		return Conversation{}, missing
	}
	return cutAtLabels(lines, labels, speakers, true), nil
}

// Split reads one turn that a person has edited. A line that they added, and that starts with a label such as "Me:" or
// "AI:", begins a new turn. Text before the first is role's.
func Split(role models.Speaker, before, after string) []Turn {
	there := map[string]bool{}
	for text := range strings.Lines(before) {
		there[strings.TrimSpace(text)] = true
	}
	var thread Thread
	lines, from := strings.Split(clean(after), "\n"), 0
	for _, l := range inForms(findLabels(lines), inline, stamped) {
		if hint := hintFrom(l.key); (hint.strong || l.key == "you") && !there[strings.TrimSpace(lines[l.line])] {
			thread.say(Turn{Role: role, Text: strings.Join(lines[from:l.line], "\n")})
			role, lines[l.line], from = hint.role, l.rest, l.line
		}
	}
	thread.say(Turn{Role: role, Text: strings.Join(lines[from:], "\n")})
	return thread.Turns
}

// TitleFrom names a conversation after its first words.
func TitleFrom(text string) string { return line(text, titleLength) }

func pastedLines(text string) []string {
	return strings.SplitN(clean(strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\u00A0", " ")), "\n", maxPasteLines+1)
}

// cutAtLabels makes the turns. told is set where the person has named the speakers.
func cutAtLabels(lines []string, labels []label, speakers pair, told bool) Conversation {
	var c Conversation
	form := speakers.form()
	if form != bare {
		labels = inForms(labels, inline, stamped)
	}
	starts, doubt := turnStarts(labels, speakers, told)
	if doubt || !told && speakers.doubtful() {
		c.warn(GuessedSpeakers)
	}
	if speakers.machine != nil {
		c.System = systemNamed(speakers.machine.labels[0].name)
	}
	c.readOpening(lines[:starts[0].line], speakers.role(starts[0]), form)
	for i, l := range starts {
		end := len(lines)
		if i+1 < len(starts) {
			end = starts[i+1].line
		}
		role, said := speakers.role(l), slices.Concat([]string{trimUnseen(l.rest)}, lines[l.line+1:end])
		switch {
		case role == "": // Someone else in a group's chat, whose name stays with their words.
			role, said[0] = models.SpeakerUser, l.name+":"+l.rest
		case role == models.SpeakerAssistant && form == alone:
			said = c.withoutFurniture(said, end == len(lines))
		}
		c.say(Turn{Role: role, Text: strings.Join(said, "\n")})
	}
	c.finish()
	return c
}

// readOpening keeps the lines before the first label. They are most likely the end of what the other side said.
func (c *Conversation) readOpening(lines []string, next models.Speaker, form labelForm) {
	if len(lines) == 0 {
		return
	}
	notices := form == stamped && !slices.ContainsFunc(lines, func(text string) bool {
		return !isBlank(text) && !timeStamp.MatchString(start(trimUnseen(text)))
	})
	// A sidebar holds the titles of other chats, which must not slip into evidence as part of this one.
	if notices || sidebarStart.MatchString(strings.TrimSpace(lines[0])) {
		c.setAside(strings.Join(lines, "\n"))
		return
	}
	c.say(Turn{Role: otherSpeaker(next), Text: strings.Join(lines, "\n")})
	c.warn(GuessedSpeakers)
}

func (c *Conversation) withoutFurniture(reply []string, last bool) []string {
	reply = strings.Split(strings.TrimSpace(strings.Join(reply, "\n")), "\n")
	if len(reply) > 1 && beforeReply.MatchString(strings.TrimSpace(reply[0])) {
		c.setAside(reply[0])
		reply = reply[1:]
	}
	if end := len(reply) - 1; last && end > 0 && belowChat.MatchString(reply[end]) {
		c.setAside(reply[end])
		reply = reply[:end]
	}
	return reply
}
