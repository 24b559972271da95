package reportpages

import (
	"slices"
	"strconv"
	"strings"

	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

const queuePath = "/verify"

func (h handlers) queue(r *page.Request) error {
	tasks, err := h.Discussion.Queue(r.Context(), r.Actor, models.Paging{After: r.Paging().After, Limit: 1})
	if err != nil {
		return err
	}
	if len(tasks.Items) == 0 {
		return r.Render(emptyQueuePage(r.Paging().After != ""))
	}
	return r.Render(taskPage(tasks.Items[0], tasks.Next))
}

func fromQueue(r *page.Request) bool { return strings.HasPrefix(r.Referrer(""), queuePath) }

// verifyAgain shows a refused check where it was made, and about the same report, though the queue may have moved on.
func (h handlers) verifyAgain(r *page.Request) error {
	if !fromQueue(r) {
		return h.show(r)
	}
	report, err := h.Reports.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(taskPage(report, ""))
}

func (h handlers) verify(r *page.Request) error {
	var problems models.Problems
	answer := func(name string) bool {
		if r.Form(name) == "" {
			problems.Add(name, models.Msg("verify.error.unanswered"))
		}
		return r.Checked(name)
	}
	assessment := models.Assessment{Clear: answer("clear"), Understood: answer("understood"), Obstacles: page.FormAs[models.Obstacle](r, "obstacles")}
	if err := problems.Err(); err != nil {
		return err
	}
	if assessment.Followed() {
		assessment.Obstacles = nil // Their boxes are out of sight, and may still be ticked.
	}
	if _, err := h.Discussion.Verify(r.Context(), r.Actor, r.ID(), assessment); err != nil {
		return err
	}
	if fromQueue(r) {
		return r.Done(r.Referrer(queuePath), "verify.thanks")
	}
	return r.Done(models.ReportPath(r.ID()), "verify.thanks")
}

func (h handlers) withdrawVerification(r *page.Request) error {
	if err := h.Discussion.WithdrawVerification(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(models.ReportPath(r.ID()), "verify.withdrawn")
}

// answers is a verifier's earlier answers as the form holds them.
type answers struct {
	clear, understood string
	obstacles         []string
}

func answersOf(earlier *models.Assessment) answers {
	if earlier == nil {
		return answers{}
	}
	return answers{strconv.FormatBool(earlier.Clear), strconv.FormatBool(earlier.Understood), ui.Strings(earlier.Obstacles)}
}

func yesOrNo(question models.Key) []ui.Choice {
	return ui.Choices(question, []string{ui.Checked, "false"})
}

// verdicts says in sentences how a report's checks came out.
func verdicts(counts models.VerificationCounts) []models.Message {
	of := func(key models.Key, n int) models.Message { return models.Msg(key).Count(n).Int("total", counts.Total) }
	lines := []models.Message{of("verify.count.clear", counts.Clear), of("verify.count.understood", counts.Understood)}
	for i, n := range []int{counts.Writing, counts.Reasoning, counts.Mismatch} {
		if n > 0 {
			lines = append(lines, of(models.Named("verify.count", models.Obstacles()[i]).Key, n))
		}
	}
	return lines
}

// hasPrompts reports whether there is anything to try again.
func hasPrompts(content models.ReportContent) bool {
	return slices.ContainsFunc(content.Evidence, func(e models.Evidence) bool {
		return e.Prompt != "" || slices.ContainsFunc(e.Turns, func(turn models.Turn) bool { return turn.Role == models.SpeakerUser })
	})
}
