package transcripts

import (
	"cmp"
	"regexp"
	"strings"

	"auditorium/models"
)

// label is a line that names who speaks next.
type label struct {
	role   models.Speaker
	system string
	// rest is what followed the label on its line.
	rest string
}

type labeller func(line string) (label, bool)

const products = `ChatGPT|Claude|Gemini|Copilot|Grok|DeepSeek|Perplexity|Le Chat|Meta AI`

var (
	youSaid = regexp.MustCompile(`^(?:You said|Du hast gesagt|Sie sagten|Vous avez dit|Tú dijiste|Dijiste|Has dicho|Você disse|Hai detto` +
		`|Jij zei|Вы сказали|你说|您说|你說|あなた) ?[:：]?$`)
	itSaid     = regexp.MustCompile(`^(?:O )?(\S.{0,59}?) ?(?:\b(?:said|hat gesagt|sagte|a dit|dijo|ha dicho|disse|ha detto|zei)|сказал|说|說) ?([:：]?)$`)
	typedLabel = regexp.MustCompile(`(?i)^(#{1,6} +)?(\*\*|__)?(?:(User|Human|Me|You|Prompt)|(Assistant|AI|Bot|Chatbot|Model|Response|GPT|` + products + `))` +
		`(?: said)?(\*\*|__)? ?([:：])?(?:\*\*|__)?(.*)$`)
	timeStamp   = regexp.MustCompile(`^\[[\d :/.,APM-]{4,30}\] *`)
	productName = regexp.MustCompile(`(?i)^(?:` + products + `)$`)
)

// chooseLabels settles on one style for the whole text, so that a script quoted inside a reply is not cut up.
// copied reports the style of a chat page, where "You said:" stands alone on its line.
func chooseLabels(lines []string, prose []bool) (labelOf labeller, copied bool) {
	var product, custom string
	sawYou, counts := false, map[string]int{}
	for i, text := range lines {
		if text = strings.TrimSpace(text); !prose[i] {
			continue
		}
		if youSaid.MatchString(text) {
			sawYou = true
		} else if name := saidBy(text); productName.MatchString(name) {
			product = cmp.Or(product, name)
		} else if name != "" && sawYou {
			// A custom GPT goes by its own name, which is the one that speaks most. In a tie, the person was quoting first.
			if counts[name]++; counts[name] >= counts[custom] {
				custom = name
			}
		}
	}
	assistant := cmp.Or(product, custom)
	if assistant == "" && !sawYou {
		return typed, false
	}
	return func(text string) (label, bool) {
		text = strings.TrimSpace(text)
		if youSaid.MatchString(text) {
			return label{role: models.SpeakerUser}, true
		}
		if assistant == "" {
			return typed(text)
		}
		return label{role: models.SpeakerAssistant, system: systemNamed(product)}, saidBy(text) == assistant
	}, true
}

// saidBy is the name in a line such as "ChatGPT said:". Only a known product may go without the colon.
func saidBy(text string) string {
	if len(text) > models.MaxTitle {
		return ""
	}
	if match := itSaid.FindStringSubmatch(text); match != nil && (match[2] != "" || productName.MatchString(match[1])) {
		return match[1]
	}
	return ""
}

// typed reads labels such as "Me: hello", "**AI:** hello" and "## User".
func typed(text string) (label, bool) {
	match := typedLabel.FindStringSubmatch(timeStamp.ReplaceAllString(text, ""))
	if match == nil {
		return label{}, false
	}
	heading, bold, person, machine, colon, rest := match[1], match[2], match[3], match[4], match[6], match[7]
	if standsAlone := strings.TrimSpace(rest) == "" && heading+bold != ""; colon == "" && !standsAlone {
		return label{}, false
	}
	if person != "" {
		return label{role: models.SpeakerUser, rest: rest}, true
	}
	return label{role: models.SpeakerAssistant, system: systemNamed(machine), rest: rest}, true
}

// systemNamed spells a product's name as its maker does. It is empty for a word such as "Assistant".
func systemNamed(name string) string {
	for product := range strings.SplitSeq(products, "|") {
		if strings.EqualFold(product, name) {
			return product
		}
	}
	return ""
}
