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
	// lead is the start of the title where it may be a verb that is not known here, and known is set where one is.
	lead  string
	known bool
	marks []models.Omission
}

// activityLog gathers exchanges into conversations, which is only possible once the whole file has been seen.
type activityLog struct {
	groups [][]exchange
	byID   map[string]int
	bytes  int
	// leads counts the answered exchanges by their lead, and answered all those with no known verb.
	leads    map[string]int
	answered int
}

// maxActivityBytes bounds what waits to be grouped. Past it, a conversation may come out in two parts.
const (
	maxActivityBytes = 48 << 20
	exchangeOverhead = 256
)

var (
	promptVerb = regexp.MustCompile(`^(?:Prompted|Live Prompt|Asked|Submitted query|Eingegebener Prompt|Hiciste la petición|Has dicho` +
		`|送信したメッセージ|Υποβλήθηκε το ερώτημα)(?:[:：][\s\x{A0}]*|[\s\x{A0}]+|$)`)
	// In other languages the verb ends in a colon or, on the web page alone, in a no-break space.
	leadToColon   = regexp.MustCompile(`^(?:[\pL\pM'’-]{1,20}[ \x{A0}\x{202F}]?){1,4}(?::[\s\x{A0}]|：)`)
	leadToSpace   = regexp.MustCompile(`^[\pL\pM'’ -]{1,30}\x{A0}`)
	otherActivity = regexp.MustCompile(`^(?:Selected|Gave feedback|Used) `)
	geminiLink    = regexp.MustCompile(`gemini\.google\.com/(?:u/\d+/)?app/(?:c/)?([0-9a-fA-F]+)`)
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
		Subtitles []struct{ Name string } `json:"subtitles"`
		Details   []struct {
			URL string `json:"url"`
		} `json:"details"`
	}](raw)
	if err != nil {
		return err
	}
	e := exchange{product: source.Header + strings.Join(source.Products, " "), title: source.Title, time: source.Time.Time}
	var answers []string
	for _, answer := range source.Answers {
		answers, e.marks = append(answers, htmlText(answer.HTML)), append(e.marks, htmlOmissions(answer.HTML)...)
	}
	if e.isCanvas() {
		for _, subtitle := range source.Subtitles {
			answers = append(answers, subtitle.Name)
		}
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
	e.title = strings.TrimSpace(e.title)
	log := &r.activity
	if log.byID == nil {
		log.byID, log.leads = map[string]int{}, map[string]int{}
	}
	switch verb := promptVerb.FindString(e.title); {
	case verb != "":
		e.title, e.known = e.title[len(verb):], true
	case e.isCanvas() && e.answer != "":
		e.title, e.known = "", true
	case otherActivity.MatchString(e.title):
		return ReasonNotAPrompt
	default:
		if e.lead = cmp.Or(leadToColon.FindString(e.title), e.lead); e.answer != "" {
			log.leads[e.lead]++
			log.answered++
		}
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

// isCanvas reports the record of a document that Gemini wrote, which has the text in place of an answer.
func (e exchange) isCanvas() bool {
	title := strings.TrimSpace(e.title)
	return strings.Contains(start(title), "Gemini Canvas") && !promptVerb.MatchString(title) && !leadToColon.MatchString(title)
}

func (r *reading) flushActivity() error {
	log := r.activity
	r.activity = activityLog{}
	for _, group := range log.groups {
		slices.Reverse(group) // The file has the newest first, which is all there is to go by where a time is unknown.
		if !slices.ContainsFunc(group, func(e exchange) bool { return e.time.IsZero() }) {
			slices.SortStableFunc(group, func(a, b exchange) int { return a.time.Compare(b.time) })
		}
		c := Conversation{ID: group[0].link, System: "Gemini"}
		if c.ID == "" {
			c.warn(Ungrouped)
		}
		for _, e := range group {
			if !log.tell(&c, e) {
				r.skip(ReasonNotAPrompt, "")
			}
		}
		if len(c.Turns) == 0 && !group[0].known {
			continue
		}
		if err := r.emit(c); err != nil {
			return err
		}
	}
	return nil
}

// tell adds an exchange, unless it is no prompt. A verb that is not known here is told by its starting most of the
// file's answered prompts, and even then it is set aside and not dropped.
func (l activityLog) tell(c *Conversation, e exchange) bool {
	switch {
	case e.known:
	case e.lead != "" && 2*l.leads[e.lead] > l.answered:
		if e.title = e.title[len(e.lead):]; !slices.Contains(c.SetAside, clean(e.lead)) {
			c.setAside(e.lead)
		}
	case e.answer == "":
		return false
	default:
		c.warn(KeptPrefix)
	}
	c.say(Turn{Role: models.SpeakerUser, Text: e.title, Time: e.time, Files: e.files})
	c.say(Turn{Role: models.SpeakerAssistant, Text: e.answer, Time: e.time, LeftOut: e.marks})
	return true
}
