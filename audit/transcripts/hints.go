package transcripts

import (
	"regexp"
	"strings"

	"auditorium/models"
)

// A text's pattern shows which labels are speakers, but not which of them is the AI, and a single exchange has no
// pattern. The words here settle only that.
const products = `ChatGPT|Claude|Gemini|Copilot|Grok|DeepSeek|Perplexity|Le Chat|Meta AI|Replika|Character.AI`

var (
	youSaid = regexp.MustCompile(`^(?:you said|du hast gesagt|sie sagten|vous avez dit|tú dijiste|dijiste|has dicho|você disse|hai detto` +
		`|jij zei|вы сказали|你说|您说|你說|あなた|나의 말)$`)
	itSaid     = regexp.MustCompile(`^(?:o )?(?i:` + products + `) ?(?:said|hat gesagt|sagte|a dit|dijo|ha dicho|disse|ha detto|zei|сказал|说|說)$`)
	personName = regexp.MustCompile(`^(?:\pS+ ?)?(?:me|user|human|yo|moi|ich|eu|io|ik|я|我|私|나|أنا|usuario|usuaria|usuário|utilisateur|benutzer|utente|用户|ユーザー|사용자)$`)
	// machineName allows a product one word before it or two after, as in "ChatGPT hat gesagt". More make a heading about it.
	machineName = regexp.MustCompile(`^(?:\pS+ ?)?(?:(?:o )?(?i:` + products + `|gpt)(?:[^a-z ]\S*)?(?: \S+){0,2}|(?:\S+ )?(?i:` + products + `|ai|ia|ki|ии|bot|chatbot)` +
		`|(?:ai )?assistant|asistente|assistente?|助手)$`)
	productName = regexp.MustCompile(`(?i)` + products)
)

// hint is what a name suggests about its speaker. It is weak for a word that also starts many an ordinary line.
type hint struct {
	role   models.Speaker
	strong bool
}

func hintFrom(key string) hint {
	switch key {
	case "you", "tú", "vous", "du", "prompt", "q", "question":
		return hint{role: models.SpeakerUser}
	case "model", "response", "a", "answer":
		return hint{role: models.SpeakerAssistant}
	}
	switch {
	case personName.MatchString(key), youSaid.MatchString(key):
		return hint{role: models.SpeakerUser, strong: true}
	case machineName.MatchString(key):
		return hint{role: models.SpeakerAssistant, strong: true}
	}
	return hint{}
}

// saidSomething knows the labels that a chat page writes with no colon.
func saidSomething(key string) bool { return youSaid.MatchString(key) || itSaid.MatchString(key) }

// systemNamed spells the product in a name as its maker does. It is empty for a word such as "Assistant".
func systemNamed(name string) string {
	named := productName.FindString(name)
	for product := range strings.SplitSeq(products, "|") {
		if strings.EqualFold(product, named) {
			return product
		}
	}
	return ""
}

func otherSpeaker(role models.Speaker) models.Speaker {
	if role == models.SpeakerUser {
		return models.SpeakerAssistant
	}
	return models.SpeakerUser
}
