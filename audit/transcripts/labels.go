package transcripts

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// label is a line that may name who speaks next. Whether it does is for findSpeakers to say, from the whole text.
type label struct {
	line int
	// name is as it was written, and key is the form in which names are compared.
	name, key string
	form      labelForm
	// rest is what follows the label on its line.
	rest string
	// adjacent is set where the line before, blank ones apart, is the previous label.
	adjacent bool
}

// labelForm says how a label is set off from the text. A later one is less likely to be an accident.
type labelForm int

const (
	// bare is a name alone on its line, with nothing to mark it.
	bare labelForm = iota
	// inline is "Sam: hello".
	inline
	// alone is "You said:" or "## Sam", with the words on the next lines.
	alone
	// stamped is "[01/02/2026, 10:00] Sam: hello".
	stamped
)

const (
	maxNameLength = 60
	maxNameWords  = 6
	// labelRoom is how much of a line, in bytes, a time stamp and a name can take.
	labelRoom = 300
	// invisible are the marks of direction that messaging apps put around names and times.
	invisible = "\u200E\u200F\u202A\u202B\u202C\u2066\u2067\u2068\u2069\uFEFF"

	clock = `\p{Nd}{1,2}[:.]\p{Nd}{2}`
	date  = `\p{Nd}{1,4}[./-] ?\p{Nd}{1,2}[./-] ?\p{Nd}{1,4}`
)

var (
	timeStamp = regexp.MustCompile(`^(?:\[[^\[\]]{0,30}` + clock + `[^\[\]]{0,30}\]|\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)? ` +
		`|` + date + `[^:]{1,20}?` + clock + `(?:[:.]\p{Nd}{2})?(?:[^:-]{0,20} [-–] |(?:.?[APap]\.? ?[Mm]\.?)?[: ]))`)
	fullDate = regexp.MustCompile(date)
	// afterName is a time or a model in brackets, as in "Sam (10:32): hello".
	afterName = regexp.MustCompile(`^([^:：(\[]+)(?:\([^()]*\)|\[[^\[\]]*\])((?:\*\*|__)? ?[:：]|(?:\*\*|__)?$)`)
	heading   = regexp.MustCompile(`^#{1,6} +`)
	codeFence = regexp.MustCompile("^ {0,3}(?:```[^`]*$|~~~)")
)

// findLabels lists the lines outside code that have the shape of a label.
func findLabels(lines []string) []label {
	var labels []label
	adjacent := false
	for i, isProse := range outsideFences(lines) {
		if isBlank(lines[i]) {
			continue
		}
		found, ok := readLabel(lines[i])
		if ok = ok && (isProse || found.form == stamped); ok {
			found.line, found.adjacent = i, adjacent
			labels = append(labels, found)
		}
		adjacent = ok && found.form != bare
	}
	return labels
}

func readLabel(text string) (label, bool) {
	found := label{form: inline}
	text = trimUnseen(text)
	if stamp := timeStamp.FindString(start(text)); stamp != "" {
		found.form, text = stamped, trimUnseen(text[len(stamp):])
	}
	marks := heading.FindString(text)
	text = text[len(marks):]
	if at := afterName.FindStringSubmatchIndex(start(text)); at != nil {
		text = strings.TrimRight(text[:at[3]], ", ") + text[at[4]:]
	}
	name, rest, hasColon := cutAtColon(text)
	if name = strings.TrimSpace(name); strings.HasPrefix(name, "**") || strings.HasPrefix(name, "__") {
		bold := name[:2]
		var closed bool
		if name, closed = strings.CutSuffix(name[2:], bold); !closed {
			rest, closed = strings.CutPrefix(rest, bold)
		}
		if marks = bold; !closed {
			return label{}, false
		}
	}
	found.name, found.key, found.rest = trimUnseen(name), labelKey(name), rest
	switch {
	case found.form == stamped:
		return found, hasColon && found.key != "" && utf8.RuneCountInString(name) <= maxNameLength
	case !isName(found.name), strings.HasPrefix(rest, "//"):
		return label{}, false
	case !hasColon && marks == "" && !saidSomething(found.key):
		found.form = bare
	case isBlank(rest):
		found.form = alone
	}
	return found, true
}

func start(text string) string { return text[:min(len(text), labelRoom)] }

func cutAtColon(text string) (before, after string, found bool) {
	at := strings.IndexAny(text, ":：")
	if at < 0 {
		return text, "", false
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	return text[:at], text[at+size:], true
}

// isName tells a name from a sentence or a list's item that happens to hold a colon.
func isName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	model := unicode.IsDigit(first) && !strings.Contains(name, " ") && strings.ContainsFunc(name, unicode.IsLetter) // Such as "4o".
	return len(name) <= labelRoom && utf8.RuneCountInString(name) <= maxNameLength && strings.Count(name, " ") < maxNameWords &&
		(unicode.IsLetter(first) || model || unicode.Is(unicode.So, first) || first == '@' || first == '[') &&
		!strings.ContainsAny(name, ",;!?，。！？\"“=") && !strings.HasSuffix(name, ".")
}

func labelKey(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.Trim(trimUnseen(start(name)), "[]")), " "))
}

func trimUnseen(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r > unicode.MaxLatin1 && strings.ContainsRune(invisible, r)
	})
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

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
