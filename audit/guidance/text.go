package guidance

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// ShortLimit is how many characters fit into one of ChatGPT's boxes for custom instructions, the tightest in common use.
const ShortLimit = 1500

// phrase is guidance's own wording. It is in one language whoever asks, so that the page shows what the model gets.
func phrase(m models.Message) string { return i18n.English().Print(m) }

// oneLine keeps words from passing for another line of the list.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// advise words a description for a model. Its account of the harm, which often says who is harmed, is used only
// when it gives nothing to do instead.
func advise(advice models.Advice) (text, brief string) {
	title := strings.TrimRight(oneLine(advice.Title), ".")
	brief = phrase(models.Msg("guidance.text.avoid", "behaviour", title+"."))
	if advice.Instead == "" {
		return brief + " " + oneLine(advice.Text), brief
	}
	return brief + " " + phrase(models.Msg("guidance.text.instead", "instead", oneLine(advice.Instead))), brief
}

// prohibition starts words that already say "don't", which "Avoid:" would turn into their opposite.
var prohibition = regexp.MustCompile(`(?i)^(?:(?:please|just|it should|it must|por favor|que),? )*` +
	`(?:stop|quit|avoid|never|no|not|don['’]?t|do not|it shouldn['’]?t|nunca|dej[ae] de|dejar de|par[ae] de|evit[ae])\b`)

// forbid words a member's answer to "What should it stop doing?" for a model.
func forbid(answer string) string {
	if answer = oneLine(answer); prohibition.MatchString(answer) {
		return answer
	}
	return phrase(models.Msg("guidance.text.avoid", "behaviour", answer))
}

// compose is the text of the lines that are on and that apply to the conversation, which may be none.
func compose(lines []Line, conversation models.ID) string {
	var texts []string
	for _, line := range lines {
		if line.appliesTo(conversation) {
			texts = append(texts, line.Text)
		}
	}
	return list(texts)
}

func list(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return phrase(models.Msg("guidance.text.opening")) + "\n- " + strings.Join(texts, "\n- ")
}

// shorten fits as many lines as it can into ShortLimit, each at its briefest, and spends what room is left on giving them in full.
// It never cuts a line, which could reverse its sense.
func shorten(lines []Line) Short {
	var (
		short       Short
		texts, full []string
	)
	fits := func() bool { return utf8.RuneCountInString(list(texts)) <= ShortLimit }
	for _, line := range lines {
		if !line.appliesTo("") {
			continue
		}
		if texts = append(texts, cmp.Or(line.brief, line.Text)); fits() {
			full = append(full, line.Text)
		} else {
			texts, short.LeftOut = texts[:len(texts)-1], short.LeftOut+1
		}
	}
	for i, brief := range texts {
		if texts[i] = full[i]; !fits() {
			texts[i], short.Shortened = brief, short.Shortened+1
		}
	}
	short.Text = list(texts)
	return short
}

// Instructions is the given advice as text to paste into another product's custom instructions.
func Instructions(advice ...models.Advice) string {
	lines := make([]Line, len(advice))
	for i, one := range advice {
		lines[i].On = true
		lines[i].Text, lines[i].brief = advise(one)
	}
	return shorten(lines).Text
}
