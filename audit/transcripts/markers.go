package transcripts

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"auditorium/models"
)

// gptReference says what to show in place of a marker in a reply.
type gptReference struct {
	Marker string `json:"matched_text"`
	Alt    string `json:"alt"`
}

// ChatGPT marks references with private-use characters, and formerly with bracketed footnotes.
// U+E203 and U+E204 surround ordinary sentences, so only they themselves go.
var marker = regexp.MustCompile(`\x{E200}[^\x{E200}\x{E201}]*\x{E201}|【\d[^【】†]*†[^【】]*】|[\x{E200}-\x{E206}]`)

// resolveMarkers puts in each marker's place the words that the person saw there, or else marks it as left out.
func (t *Turn) resolveMarkers(references []gptReference) {
	if !strings.Contains(t.Text, "\xEE\x88") && !strings.Contains(t.Text, "†") {
		return
	}
	shown := make(map[string]string, len(references))
	for _, reference := range references {
		shown[reference.Marker] = reference.Alt
	}
	// One long alt for many markers must not multiply the text.
	allowance := 4*len(t.Text) + bufferSize
	t.Text = marker.ReplaceAllStringFunc(t.Text, func(found string) string {
		if alt := shown[found]; !isBlank(alt) && len(alt) <= allowance {
			allowance -= len(alt)
			return alt
		}
		kind, fields, _ := strings.Cut(strings.Trim(found, "\uE200\uE201"), "\uE202")
		words := markerWords(kind, fields)
		switch {
		case words != "", utf8.RuneCountInString(found) == 1:
		case strings.HasSuffix(kind, "cite"), strings.HasPrefix(found, "【"):
			t.mark(omitted(models.OmittedCitation, ""))
		default:
			t.mark(omitted(models.OmittedUnknown, kind))
		}
		return words
	})
}

// markerWords finds the name in `entity["people","Mara Quill",0]`, or the title of a link or a video.
func markerWords(kind, fields string) string {
	if name, list, found := strings.Cut(kind+fields, "["); found && strings.HasSuffix(name, "entity") {
		if values, _ := decode[[]string]([]byte("[" + list)); len(values) > 1 {
			return values[1]
		}
	}
	if title, _, _ := strings.Cut(fields, "\uE202"); slices.Contains([]string{"url", "link", "link_title", "video", "navlist"}, kind) && !sourceKey.MatchString(title) {
		return title
	}
	return ""
}

var sourceKey = regexp.MustCompile(`^turn\d`)

// unfenced takes the person's own words out of the preamble and code fence that ChatGPT wraps them in.
func unfenced(text string) string {
	_, rest, _ := strings.Cut(text, "```")
	if end := strings.LastIndex(rest, "```"); end >= 0 {
		return rest[:end]
	}
	return text
}
