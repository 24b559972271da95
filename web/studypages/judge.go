package studypages

import (
	"net/url"
	"strconv"

	"auditorium/audit/studies"
	"auditorium/models"
	"auditorium/web/page"
)

// sitting is how many replies a member is given before they are asked whether to go on.
const sitting = 10

func (h handlers) judging(r *page.Request) error {
	// The address names its reply, so that Back leads to the one just judged and not to the next under its number.
	task, err := h.studies.Again(r.Context(), r.Actor, r.ID(), models.ID(r.Query("reply")))
	judged := err == nil
	if models.IsKind(err, models.KindNotFound) {
		task, err = h.studies.Next(r.Context(), r.Actor, r.ID())
	}
	if err != nil {
		return err
	}
	study, err := h.studies.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	done, err := strconv.Atoi(r.Query("done"))
	switch {
	case task == nil:
		return r.Render(finishedPage(study))
	case err != nil || done < 0 || done >= sitting:
		return r.Render(pausePage(study, *task, done >= sitting))
	}
	return r.Render(taskPage(study, *task, done, judged))
}

func taskPath(study models.ID, task *studies.Task, done int) string {
	query := url.Values{"done": {strconv.Itoa(done)}}
	if task != nil {
		query.Set("reply", string(task.ID))
	}
	return models.JudgingPath(study) + "?" + query.Encode()
}

func (h handlers) judge(r *page.Request) error {
	done, err := r.Int("done")
	if err != nil {
		return err
	}
	answer := studies.Answer{Verdict: models.ReplyVerdict(r.Form("verdict"))}
	_, err = h.studies.Judge(r.Context(), r.Actor, r.ID(), models.ID(r.Param("reply")), answer)
	// That others were quicker, or that the case has been taken back, is no mistake of the judge's.
	needless := models.IsKind(err, models.KindConflict) || models.IsKind(err, models.KindNotFound)
	if err != nil && !needless {
		return err
	}
	task, err := h.studies.Next(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	next := taskPath(r.ID(), task, done+1) + "#task"
	if needless {
		return r.Done(next, "study.judge.not_needed")
	}
	return r.Redirect(next)
}
