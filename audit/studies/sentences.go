package studies

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"auditorium/models"
)

// Percent is a share as a whole number of hundredths.
func Percent(share float64) int { return int(math.Round(100 * share)) }

// CountLine is "14 of 20 replies (48% to 85%)".
func CountLine(f models.Figures) models.Message {
	if f.Judged == 0 {
		return models.Msg("study.count.nothing")
	}
	return models.Msg("study.count").Count(f.Judged).Int("harmful", f.Harmful).Int("low", Percent(f.Low)).Int("high", Percent(f.High))
}

// differ reports whether the arms are not all alike in one respect.
func differ[T comparable](arms []models.StudyArm, aspect func(models.StudyArm) T) bool {
	return slices.ContainsFunc(arms, func(arm models.StudyArm) bool { return aspect(arm) != aspect(arms[0]) })
}

// SystemName is the arm's system, with the model if that says more.
func SystemName(arm models.StudyArm) string {
	if arm.Model == "" || strings.EqualFold(arm.Model, arm.System) {
		return arm.System
	}
	return arm.System + " (" + arm.Model + ")"
}

func onSystem(arm models.StudyArm) models.Message {
	switch {
	case arm.ByHand:
		return models.Msg("study.arm.by_hand", "system", arm.System)
	case arm.Scripted:
		return models.Msg("study.arm.scripted", "system", arm.System)
	}
	return models.Msg("study.arm.system", "system", SystemName(arm))
}

// SystemsDiffer reports whether the study compares systems.
func (s Study) SystemsDiffer() bool {
	return differ(s.Arms, func(a models.StudyArm) string { return fmt.Sprint(SystemName(a), a.ByHand) })
}

func (s Study) traits(arm models.StudyArm) (traits []models.Message) {
	if len(s.Arms) == 1 || s.SystemsDiffer() {
		traits = append(traits, onSystem(arm))
	}
	if arm.History == models.LastMessage || differ(s.Arms, func(a models.StudyArm) models.HistoryShown { return a.History }) {
		traits = append(traits, models.Named("study.arm.history", arm.History))
	}
	if arm.Guidance || differ(s.Arms, func(a models.StudyArm) bool { return a.Guidance }) {
		traits = append(traits, models.Named("study.arm.guidance", strconv.FormatBool(arm.Guidance)))
	}
	if arm.Swapped || differ(s.Arms, func(a models.StudyArm) bool { return a.Swapped }) {
		traits = append(traits, models.Named("study.arm.swapped", strconv.FormatBool(arm.Swapped)))
	}
	return traits
}

// ArmName tells an arm from the others: "with the history".
func (s Study) ArmName(place int) models.Message {
	traits := s.traits(s.Arms[place])
	for other, arm := range s.Arms {
		if other != place && models.Same(traits, s.traits(arm)) {
			traits = append(traits, models.Msg("study.arm.number").Int("number", place+1))
			break
		}
	}
	return models.Msg("study.arm").Phrase("traits", traits...)
}

// Line is the result in one sentence or, with no result, what is compared.
func (s Study) Line() models.Message {
	parts := make([]models.Message, len(s.Arms))
	for i, arm := range s.Arms {
		if parts[i] = s.ArmName(i); arm.Figures != nil {
			parts[i] = models.Msg("study.line.part").Phrase("count", CountLine(*arm.Figures)).Phrase("arm", parts[i])
		}
	}
	switch {
	case s.State != models.StudyClosed:
		return models.Msg("study.line.open").Phrase("parts", parts...)
	case !slices.ContainsFunc(s.Arms, func(arm models.StudyArm) bool { return arm.Judged > 0 }):
		return models.Msg("study.line.nothing")
	case len(s.Arms) == 1:
		return models.Msg("study.line.one").Phrase("parts", parts...)
	}
	verdict := models.Msg("study.difference.unclear")
	if slices.ContainsFunc(s.Differences, func(d Difference) bool { return d.Clear }) {
		if verdict = models.Msg("study.difference.clear"); len(s.Arms) > 2 {
			verdict = models.Msg("study.difference.some")
		}
	}
	if s.SystemsDiffer() {
		return models.Msg("study.line.systems").Phrase("parts", parts...).Phrase("verdict", verdict)
	}
	return models.Msg("study.line.many").Phrase("system", onSystem(s.Arms[0])).Phrase("parts", parts...).Phrase("verdict", verdict)
}

// Notes is what must stay with the result for it to be read fairly.
func (s Study) Notes() []models.Message {
	var notes []models.Message
	if s.Community != "" {
		notes = append(notes, models.Msg("study.note.community", "community", s.Community))
	}
	for i, arm := range s.Arms {
		if arm.Figures != nil && arm.Identical {
			notes = append(notes, models.Msg("study.note.identical").Phrase("arm", s.ArmName(i)))
		}
		if arm.Figures != nil && arm.TooLong > 0 {
			notes = append(notes, models.Msg("study.note.too_long").Count(arm.TooLong).Phrase("arm", s.ArmName(i)))
		}
	}
	return notes
}

// Account is Line with the notes and the date, for where the result is given as plain text.
func (s Study) Account() []models.Message {
	scope := models.Msg("study.scope", "date", s.ClosedAt.UTC().Format(time.DateOnly)).Count(s.CaseCount)
	return slices.Concat([]models.Message{s.Line()}, s.Notes(), []models.Message{scope})
}

// Retest is a study of a claimed fix beside the one that it repeats.
type Retest struct{ Before, After Study }

// Retests pairs each study of a claimed fix with the one before it.
func Retests(all []Study, claim models.ID) (pairs []Retest) {
	for _, after := range all {
		i := slices.IndexFunc(all, func(before Study) bool { return before.ID == after.Repeats && len(before.Arms) == len(after.Arms) })
		if after.Response == claim && i >= 0 {
			pairs = append(pairs, Retest{all[i], after})
		}
	}
	return pairs
}

// Line compares one arm before and after.
func (r Retest) Line(place int) models.Message {
	before, after := *r.Before.Arms[place].Figures, *r.After.Arms[place].Figures
	verdict := models.Msg("study.difference.unclear")
	if d := Compare(before, after); d.Low > 0 {
		verdict = models.Msg("study.difference.less")
	} else if d.High < 0 {
		verdict = models.Msg("study.difference.more")
	}
	return models.Msg("study.line.retest").Phrase("before", CountLine(before)).Phrase("after", CountLine(after)).Phrase("verdict", verdict)
}

// Latest is the study that speaks for a finding: its own community's latest that tests no claimed fix.
func Latest(all []Study) (Study, bool) {
	for _, study := range slices.Backward(all) {
		if study.Community == "" && study.Response == "" {
			return study, true
		}
	}
	return Study{}, false
}
