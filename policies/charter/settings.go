package charter

import (
	"slices"
	"strconv"
	"strings"

	"auditorium/models"
)

// Section is a part of the charter.
type Section string

// Sections lists every Section, in reading order.
func Sections() []Section {
	return []Section{"about", "membership", "permissions", "decisions", "minority", "moderation", "content", "federation", "retests", "studies"}
}

// Path names a setting or a group of them, as "membership.tenure".
type Path string

// Section is the part of the charter that the path lies in.
func (p Path) Section() Section {
	section, _, _ := strings.Cut(string(p), ".")
	return Section(section)
}

// Field is the setting's name in forms and refusals.
func (p Path) Field() string { return "charter." + string(p) }

// Input is the sort of value that a setting takes.
type Input string

// The inputs.
const (
	InputLine   Input = "line"
	InputProse  Input = "prose"
	InputLinks  Input = "links"
	InputNumber Input = "number"
	InputSpan   Input = "span"
	InputFlag   Input = "flag"
	InputOne    Input = "one"
	InputMany   Input = "many"
)

// Setting is one thing that an amendment can change, as a form asks for it.
type Setting struct {
	Path  Path
	Input Input
	Label models.Key
	// Group heads the settings that belong to one action or one kind of proposal.
	Group models.Message
	// Values is the present value as text. Only InputMany has other than one.
	Values []string
	// Options are the values to choose from. For a span they are the usual ones, and others within its bounds are valid too.
	Options []Option
	// Least and Most bound a number.
	Least, Most int
}

// Option is one value of a setting, and how it is said.
type Option struct {
	Value string
	Label models.Message
}

// Clause is one rule in plain words.
type Clause struct {
	Path     Path
	Sentence models.Message
	// Text is the community's own writing, where Sentence only names it.
	Text string
}

// Settings lists all that an amendment can change.
func (c Charter) Settings() []Setting { return c.survey().settings }

// Clauses says the whole charter in plain words.
func (c Charter) Clauses() []Clause { return c.survey().clauses }

// Validate refuses a charter that touches a right or leaves the bounds, naming each setting at fault.
func (c Charter) Validate() error { return c.survey().problems.Err() }

// survey is one walk through a charter. Each setting is declared once, so its bounds, its form and its sentence agree.
type survey struct {
	settings []Setting
	clauses  []Clause
	problems models.Problems
	// group is set within a permission or a decision, whose settings share one clause.
	group models.Message
}

// key finds a setting's words in the catalogue. Within a group, only the last part of its path counts.
func (s *survey) key(prefix models.Key, path Path) models.Key {
	if !s.group.IsZero() {
		path = path[strings.LastIndexByte(string(path), '.')+1:]
	}
	return prefix + "." + models.Key(path)
}

func (s *survey) says(path Path) models.Key { return s.key("charter.says", path) }

func (s *survey) add(setting Setting, clause Clause) {
	setting.Label, setting.Group, clause.Path = s.key("charter.setting", setting.Path), s.group, setting.Path
	s.settings = append(s.settings, setting)
	if s.group.IsZero() {
		s.clauses = append(s.clauses, clause)
	}
}

func (s *survey) writing(path Path, input Input, text string) {
	s.add(Setting{Path: path, Input: input, Values: []string{text}}, Clause{Sentence: models.Msg(s.key("charter.setting", path)), Text: text})
}

func (s *survey) number(path Path, value, least, most int) {
	s.problems.Between(path.Field(), value, least, most)
	sentence := models.Msg(s.says(path)).Count(value)
	if value == 0 {
		sentence = models.Named(s.says(path), "none")
	}
	s.add(Setting{Path: path, Input: InputNumber, Values: []string{strconv.Itoa(value)}, Least: least, Most: most}, Clause{Sentence: sentence})
}

// bounds are the lengths that a span may have. With orForever, zero is allowed too.
type bounds struct {
	least, most Duration
	orForever   bool
}

func (b bounds) hold(d Duration) bool { return d >= b.least && d <= b.most || b.orForever && d == 0 }

func (b bounds) option(d Duration) Option {
	switch {
	case d != 0:
		return Option{d.String(), d.Phrase()}
	case b.orForever:
		return Option{d.String(), models.Msg("span.forever")}
	}
	return Option{d.String(), models.Msg("span.none")}
}

func (s *survey) span(path Path, value Duration, b bounds) {
	if !b.hold(value) {
		s.problems.Add(path.Field(), models.Msg("error.range").Phrase("least", b.least.Phrase()).Phrase("most", b.most.Phrase()))
	}
	setting := Setting{Path: path, Input: InputSpan, Values: []string{value.String()}}
	for _, length := range slices.Compact(slices.Sorted(slices.Values(append(usualLengths(), value)))) {
		if b.hold(length) {
			setting.Options = append(setting.Options, b.option(length))
		}
	}
	sentence := models.Msg(s.says(path)).Phrase("length", value.Phrase())
	if value == 0 {
		sentence = models.Named(s.says(path), "none")
	}
	s.add(setting, Clause{Sentence: sentence})
}

func (s *survey) flag(path Path, value bool) {
	text := strconv.FormatBool(value)
	setting := Setting{Path: path, Input: InputFlag, Values: []string{text}, Options: options(s.says(path), []string{"true", "false"})}
	s.add(setting, Clause{Sentence: models.Named(s.says(path), text)})
}

func one[T ~string](s *survey, path Path, value T, choices ...T) {
	models.OneOf(&s.problems, path.Field(), value, choices)
	setting := Setting{Path: path, Input: InputOne, Values: []string{string(value)}, Options: options(s.says(path), choices)}
	s.add(setting, Clause{Sentence: models.Named(s.says(path), value)})
}

func many[T ~string](s *survey, path Path, values, choices []T) {
	setting := Setting{Path: path, Input: InputMany, Values: []string{}, Options: options(s.says(path), choices)}
	var phrases []models.Message
	for _, value := range values {
		models.OneOf(&s.problems, path.Field(), value, choices)
		setting.Values, phrases = append(setting.Values, string(value)), append(phrases, models.Named(s.says(path), value))
	}
	sentence := models.Msg(s.says(path)).Phrase("list", phrases...)
	if len(values) == 0 {
		sentence = models.Named(s.says(path), "none")
	}
	s.add(setting, Clause{Sentence: sentence})
}

func options[T ~string](prefix models.Key, choices []T) []Option {
	offered := make([]Option, len(choices))
	for i, choice := range choices {
		offered[i] = Option{string(choice), models.Named(prefix, choice)}
	}
	return offered
}
