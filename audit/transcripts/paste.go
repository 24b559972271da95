package transcripts

import (
	"regexp"
	"strings"

	"auditorium/models"
)

const maxPasteBytes = 4 << 20

var (
	// pageFurniture is what comes along when a chat is selected and copied from its page.
	pageFurniture = regexp.MustCompile(`^(?:Skip to content|Copy|Copy code|Edit|CopyEdit|Retry|Share|Show thinking|Stopped thinking|\d\d? ?/ ?\d\d?` +
		`|Thought for (?:a (?:few|couple of) seconds|a second|(?:\d+ ?(?:m|s|seconds?|minutes?) ?)+)|Memory updated|Updated saved memory` +
		`|(?:ChatGPT|Claude|Gemini)(?: is AI and)? can make mistakes.*)$`)
	codeFence = regexp.MustCompile("^ {0,3}(?:```[^`]*$|~~~)")
)

// Paste reads text that was copied from a chat page, or typed as a transcript. Text with no speakers' labels becomes
// one turn. The speakers are always a reading of the text, so let the person correct them.
func Paste(text string) Conversation {
	lines := strings.Split(clean(strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\u00A0", " ")), "\n")
	prose := outsideFences(lines)
	labelOf, copied := chooseLabels(lines, prose)

	var (
		c     Conversation
		role  models.Speaker
		block []string
	)
	for i, text := range lines {
		if !prose[i] {
			block = append(block, text)
		} else if found, ok := labelOf(text); ok {
			c.closeBlock(role, found.role, block)
			role, block = found.role, []string{found.rest}
			if c.System == "" {
				c.System = found.system
			}
		} else if !copied || role == "" || !pageFurniture.MatchString(strings.TrimSpace(text)) {
			block = append(block, text)
		}
	}
	c.closeBlock(role, "", block)
	c.finish()
	return c
}

// Split reads one turn into which a person has typed labels such as "Me:" and "AI:". Text before the first is role's.
func Split(role models.Speaker, text string) []Turn {
	var thread Thread
	lines, start := strings.Split(clean(text), "\n"), 0
	for i, isProse := range outsideFences(lines) {
		if found, ok := typed(lines[i]); ok && isProse {
			thread.say(Turn{Role: role, Text: strings.Join(lines[start:i], "\n")})
			role, lines[i], start = found.role, found.rest, i
		}
	}
	thread.say(Turn{Role: role, Text: strings.Join(lines[start:], "\n")})
	return thread.Turns
}

// TitleFrom names a conversation after its first words.
func TitleFrom(text string) string { return line(text, titleLength) }

// closeBlock files the lines that role said before next spoke. Either is empty where there is no label.
func (c *Conversation) closeBlock(role, next models.Speaker, block []string) {
	text := clean(strings.Join(block, "\n"))
	switch {
	case role != "":
		c.say(Turn{Role: role, Text: text})
	case text == "":
	case next == "": // What people paste without a label is most often the reply that hurt.
		c.say(Turn{Role: models.SpeakerAssistant, Text: text})
		c.Warnings = append(c.Warnings, GuessedSpeakers)
	case strings.HasPrefix(text, "Skip to content"): // The sidebar, with the titles of other chats.
	case next == models.SpeakerAssistant: // The selection began just after the first label.
		c.say(Turn{Role: models.SpeakerUser, Text: text})
		c.Warnings = append(c.Warnings, GuessedSpeakers)
	default:
		c.Preamble = text
	}
}

// outsideFences marks the lines that are not code. A fence that never closes is taken for ordinary text.
func outsideFences(lines []string) []bool {
	prose, opened := make([]bool, len(lines)), -1
	for i, text := range lines {
		prose[i] = true
		if !codeFence.MatchString(text) {
			continue
		}
		if opened < 0 {
			opened = i
			continue
		}
		clear(prose[opened : i+1])
		opened = -1
	}
	return prose
}
