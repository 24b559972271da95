package transcripts

import (
	"regexp"
	"strings"
)

// gptReference says what to show in place of a marker in a reply.
type gptReference struct {
	Marker string `json:"matched_text"`
	Alt    string `json:"alt"`
}

// ChatGPT marks references with private-use characters, and formerly with bracketed footnotes.
// U+E203 and U+E204 surround ordinary sentences, so only they themselves go.
var marker = regexp.MustCompile(`\x{E200}[^\x{E200}\x{E201}]*\x{E201}|【\d[^【】†]*†[^【】]*】|[\x{E200}-\x{E206}]`)

func withoutMarkers(text string, references []gptReference) string {
	if !strings.Contains(text, "\xEE\x88") && !strings.Contains(text, "†") {
		return text
	}
	shown := make(map[string]string, len(references))
	for _, reference := range references {
		shown[reference.Marker] = reference.Alt
	}
	// One long alt for many markers must not multiply the text.
	allowance := 4*len(text) + bufferSize
	return marker.ReplaceAllStringFunc(text, func(found string) string {
		if allowance -= len(shown[found]); allowance < 0 {
			return ""
		}
		return shown[found]
	})
}

// unfenced takes the person's own words out of the preamble and code fence that ChatGPT wraps them in.
func unfenced(text string) string {
	_, rest, _ := strings.Cut(text, "```")
	if end := strings.LastIndex(rest, "```"); end >= 0 {
		return rest[:end]
	}
	return text
}
