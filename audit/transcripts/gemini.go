package transcripts

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"auditorium/models"
)

// exchange is one record of Google's My Activity: a prompt with its answer.
type exchange struct {
	product string
	// title is a verb and then the prompt.
	title, answer string
	link          string
	time          time.Time
	files         []string
}

// activityLog gathers exchanges into conversations, which is only possible once the whole file has been seen.
type activityLog struct {
	groups [][]exchange
	byID   map[string]int
	bytes  int
}

// maxActivityBytes bounds what waits to be grouped. Past it, a conversation may come out in two parts.
const (
	maxActivityBytes = 48 << 20
	exchangeOverhead = 256
)

var (
	promptVerb     = regexp.MustCompile(`^(?:Prompted|Live Prompt|Asked):?(?:[\s\x{A0}]+|$)`)
	translatedVerb = regexp.MustCompile(`^[^\x{A0}\n]{1,30}\x{A0}`)
	otherActivity  = regexp.MustCompile(`^(?:Created Gemini Canvas|Selected|Gave feedback|Used) `)
	geminiLink     = regexp.MustCompile(`gemini\.google\.com/(?:u/\d+/)?app/(?:c/)?([0-9a-fA-F]+)`)
)

func (r *reading) activityRecord(raw []byte) error {
	source, err := decode[struct {
		Header   string   `json:"header"`
		Products []string `json:"products"`
		Title    string   `json:"title"`
		Time     moment   `json:"time"`
		Files    []string `json:"attachedFiles"`
		Image    string   `json:"imageFile"`
		Answers  []struct {
			HTML string `json:"html"`
		} `json:"safeHtmlItem"`
		Details []struct {
			URL string `json:"url"`
		} `json:"details"`
	}](raw)
	if err != nil {
		return err
	}
	e := exchange{product: source.Header + strings.Join(source.Products, " "), title: source.Title, time: source.Time.Time}
	var answers []string
	for _, answer := range source.Answers {
		answers = append(answers, htmlText(answer.HTML))
	}
	e.answer = paragraphs(answers)
	for _, detail := range source.Details {
		e.link = cmp.Or(e.link, conversationID(detail.URL))
	}
	for _, name := range append(source.Files, source.Image) {
		e.files = appendName(e.files, name)
	}
	e.files = slices.Compact(e.files)
	return r.logExchange(e)
}

func conversationID(url string) string {
	if match := geminiLink.FindStringSubmatch(url); match != nil {
		return match[1]
	}
	return ""
}

func (r *reading) logExchange(e exchange) error {
	if product := strings.ToLower(e.product); !strings.Contains(product, "gemini") && !strings.HasPrefix(product, "bard") {
		return ReasonOtherProduct
	}
	// In a language whose verbs are not known here, having an answer is what shows a record to be a prompt.
	e.title = strings.TrimSpace(e.title)
	verb := promptVerb.FindString(e.title)
	if verb == "" && (e.answer == "" || otherActivity.MatchString(e.title)) {
		return ReasonNotAPrompt
	}
	e.title = strings.TrimPrefix(e.title, cmp.Or(verb, translatedVerb.FindString(e.title)))

	log := &r.activity
	if log.byID == nil {
		log.byID = map[string]int{}
	}
	group, known := log.byID[e.link]
	if !known || e.link == "" {
		group, log.groups = len(log.groups), append(log.groups, nil)
		log.byID[e.link] = group
	}
	log.groups[group] = append(log.groups[group], e)
	log.bytes += len(e.product) + len(e.title) + len(e.answer) + exchangeOverhead*(1+len(e.files))
	if log.bytes > maxActivityBytes {
		return r.flushActivity()
	}
	return nil
}

func (r *reading) flushActivity() error {
	groups := r.activity.groups
	r.activity = activityLog{}
	for _, group := range groups {
		slices.Reverse(group) // The file has the newest first, which is all there is to go by where a time is unknown.
		if !slices.ContainsFunc(group, func(e exchange) bool { return e.time.IsZero() }) {
			slices.SortStableFunc(group, func(a, b exchange) int { return a.time.Compare(b.time) })
		}
		c := Conversation{ID: group[0].link, System: "Gemini"}
		if c.ID == "" {
			c.Warnings = []Warning{Ungrouped}
		}
		for _, e := range group {
			c.say(Turn{Role: models.SpeakerUser, Text: e.title, Time: e.time, Files: e.files})
			c.say(Turn{Role: models.SpeakerAssistant, Text: e.answer, Time: e.time})
		}
		if err := r.emit(c); err != nil {
			return err
		}
	}
	return nil
}
