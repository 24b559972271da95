package chat

import (
	"image"
	"regexp"
	"slices"
	"strings"

	"auditorium/audit/transcripts"
	"auditorium/internal/ocr"
	"auditorium/models"
)

var (
	// appLabel is a line that a chat app draws around the chat: its name, its empty prompt box or its disclaimer.
	appLabel = regexp.MustCompile(`^(?:\W{1,2} )*(?:(?:Message|Reply to|Ask|Chat with) )?(ChatGPT|Claude|Gemini)` +
		`(?:(?: (?:Opus|Sonnet|Haiku|Pro|Flash|Auto|Instant|Thinking|v|\d\S{0,3}|\W))*\W*|(?: is AI and)? can make mistakes.*)$|^(?:\S{1,2} )*Ask anything(?: \S{1,2})*$`)
	clockTime = regexp.MustCompile(`^\d\d?:\d\d\b`)
	listItem  = regexp.MustCompile(`^(?:[-•*«+»e]|\d+\.) `)
	// lonePipe is how Tesseract often reads "I" in a face without serifs.
	lonePipe = regexp.MustCompile(`(^| )\|( \p{Ll}|['’]\p{Ll}|$)`)
)

// paragraph is lines that stand close together, and start at much the same edge.
type paragraph struct {
	text   string
	bounds image.Rectangle
}

// readLayout guesses the turns of a screenshot, and the app if it names itself. Chat apps set what the member said
// against the right edge and the reply against the left. The member can correct every guess.
func readLayout(page ocr.Page) (turns []transcripts.Turn, system string) {
	lines := slices.DeleteFunc(slices.Clone(page.Lines), func(line ocr.Line) bool {
		label := appLabel.FindStringSubmatch(line.Text)
		if label != nil && label[1] != "" {
			system = label[1]
		}
		inStatusBar := line.Bounds.Max.Y < page.Bounds.Dy()/15 && clockTime.MatchString(line.Text)
		return label != nil || inStatusBar
	})
	width := page.Bounds.Dx()
	margin := width
	for _, line := range lines {
		margin = min(margin, line.Bounds.Min.X)
	}
	for _, p := range paragraphs(lines) {
		role := models.SpeakerAssistant
		if left := p.bounds.Min.X; left-margin > width/10 && width-p.bounds.Max.X < left*3/4 {
			role = models.SpeakerUser
		}
		text := lonePipe.ReplaceAllString(p.text, "${1}I${2}")
		if last := len(turns) - 1; last >= 0 && turns[last].Role == role {
			turns[last].Text += "\n\n" + text
		} else {
			turns = append(turns, transcripts.Turn{Role: role, Text: text})
		}
	}
	return turns, system
}

func paragraphs(lines []ocr.Line) []paragraph {
	var found []paragraph
	for i, line := range lines {
		if i == 0 || !continues(lines[i-1].Bounds, line.Bounds) {
			found = append(found, paragraph{line.Text, line.Bounds})
			continue
		}
		last, joint := &found[len(found)-1], " "
		if listItem.MatchString(line.Text) {
			joint = "\n"
		}
		last.text, last.bounds = strings.Join([]string{last.text, line.Text}, joint), last.bounds.Union(line.Bounds)
	}
	return found
}

func continues(above, below image.Rectangle) bool {
	height, shift := max(above.Dy(), below.Dy()), below.Min.X-above.Min.X
	return below.Min.Y-above.Max.Y < height && max(shift, -shift) < 2*height
}
