package studypages

import (
	"strconv"

	"auditorium/audit/studies"
	"auditorium/models"
	"auditorium/web/page"
)

// sitting is how many replies a member is given before they are asked whether to go on.
const sitting = 10

func (h handlers) judging(r *page.Request) error {
	task, err := h.studies.Next(r.Context(), r.Actor, r.ID())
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
		return r.Render(pausePage(study, done >= sitting))
	}
	return r.Render(taskPage(study, *task, done))
}

func (h handlers) judge(r *page.Request) error {
	done, err := r.Int("done")
	if err != nil {
		return err
	}
	answer := studies.Answer{Verdict: models.ReplyVerdict(r.Form("verdict"))}
	_, err = h.studies.Judge(r.Context(), r.Actor, r.ID(), models.ID(r.Param("reply")), answer)
	next := models.JudgingPath(r.ID()) + "?done=" + strconv.Itoa(done+1) + "#task"
	// That others were quicker, or that the case has been taken back, is no mistake of the judge's.
	if models.IsKind(err, models.KindConflict) || models.IsKind(err, models.KindNotFound) {
		return r.Done(next, "study.judge.not_needed")
	} else if err != nil {
		return err
	}
	return r.Redirect(next)
}
