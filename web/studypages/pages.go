// Package studypages starts studies, takes members' verdicts, and lends the drawing of a result to other pages.
package studypages

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"auditorium/audit/studies"
	"auditorium/governance/findings"
	"auditorium/internal/media"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/reportpages"
	"auditorium/web/ui"
)

type handlers struct{ studies *studies.Service }

// Mount adds the pages.
func Mount(router *page.Router, service *studies.Service) {
	h := handlers{service}
	router.Get("/studies", page.SignedIn(h.list))
	router.Form("/studies/new", h.compose, h.start)
	router.Get("/studies/:id", h.show)
	router.Post("/studies/:id/cancel", h.abandon)
	router.Post("/studies/:id/cases/:case/consent", h.agree)
	router.Post("/studies/:id/cases/:case/withdraw", h.withdrawCase)
	router.Get("/studies/:id/replies", h.replies)
	router.Get("/studies/:id/errands", h.errands)
	router.Upload("/studies/:id/replies", media.MaxBytes+1<<20, h.collect, h.errands)
	router.Get("/studies/:id/judge", h.judging)
	router.Post("/studies/:id/replies/:reply/judgement", h.judge)
}

// shownBeside is how many studies stand on a description's page, or a received finding's.
const shownBeside = 5

// OfDescription draws a description's studies, for its page.
func OfDescription(service *studies.Service) func(*page.Request, models.ID, bool) (templ.Component, error) {
	return func(r *page.Request, id models.ID, some bool) (_ templ.Component, err error) {
		var found models.Page[studies.Study]
		if some {
			found, err = service.List(r.Context(), r.Actor, studies.Filter{Description: id}, models.Paging{Limit: shownBeside})
		}
		return descriptionSection(id, found), err
	}
}

// OfFinding draws the studies that go with a finding and, for a received one, this community's own.
func OfFinding(service *studies.Service) func(*page.Request, findings.Finding) (templ.Component, error) {
	return func(r *page.Request, f findings.Finding) (_ templ.Component, err error) {
		var own models.Page[studies.Study]
		if !f.Origin.Local {
			own, err = service.List(r.Context(), r.Actor, studies.Filter{Finding: f.ID}, models.Paging{Limit: shownBeside})
			// One that has been to the origin and back is shown once.
			own.Items = slices.DeleteFunc(own.Items, func(ours studies.Study) bool {
				return slices.ContainsFunc(f.Studies, func(theirs studies.Study) bool { return theirs.URL == ours.URL })
			})
		}
		return findingSection(f, own), err
	}
}

func (h handlers) list(r *page.Request) error {
	filter := studies.Filter{Description: models.ID(r.Query("description")), Finding: models.ID(r.Query("finding"))}
	found, err := h.studies.List(r.Context(), r.Actor, filter, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(listPage(found))
}

func (h handlers) show(r *page.Request) error {
	study, err := h.studies.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(studyPage(study))
}

func (h handlers) replies(r *page.Request) error {
	study, err := h.studies.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	found, err := h.studies.Replies(r.Context(), r.Actor, r.ID(), r.Paging())
	if err != nil {
		return err
	}
	return r.Render(repliesPage(study, found))
}

func (h handlers) abandon(r *page.Request) error {
	if _, err := h.studies.Abandon(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(models.StudyPath(r.ID()), "study.stop.done")
}

func (h handlers) agree(r *page.Request) error {
	if err := h.studies.Agree(r.Context(), r.Actor, r.ID(), models.ID(r.Param("case"))); err != nil {
		return err
	}
	return r.Done(models.StudyPath(r.ID()), "study.asked.done")
}

func (h handlers) withdrawCase(r *page.Request) error {
	if err := h.studies.WithdrawCase(r.Context(), r.Actor, r.ID(), models.ID(r.Param("case"))); err != nil {
		return err
	}
	return r.Done(models.StudyPath(r.ID()), "study.case.withdraw.done")
}

func (h handlers) errands(r *page.Request) error {
	study, err := h.studies.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	errands, err := h.studies.Errands(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	if len(errands) == 0 && r.Form("case") == "" {
		return r.Redirect(models.StudyPath(r.ID()))
	}
	// A form that was refused is drawn again for the same errand.
	chosen := slices.IndexFunc(errands, func(e studies.Errand) bool {
		return errandKey(e) == cmp.Or(r.Query("errand"), r.Form("arm")+"-"+r.Form("case"))
	})
	return r.Render(errandPage(study, errands, max(chosen, 0)))
}

func errandKey(e studies.Errand) string { return strconv.Itoa(e.Arm) + "-" + string(e.Case.ID) }

func (h handlers) collect(r *page.Request) error {
	err := reportpages.Receive(r, h.studies.Images, func(images []models.ID) error {
		arm, err := r.Int("arm")
		if err == nil {
			_, err = h.studies.Collect(r.Context(), r.Actor, r.ID(), studies.Collected{Arm: arm, Case: models.ID(r.Form("case")), Text: r.Form("text"), Image: cmp.Or(images...)})
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.Done(models.StudyPath(r.ID())+"/errands?errand="+url.QueryEscape(r.Form("arm")+"-"+r.Form("case")), "study.collect.done")
}

// above is the page of what a study is about.
func above(description, finding models.ID, title string) ui.Link {
	if description != "" {
		return ui.Link{Text: title, URL: models.DescriptionPath(description) + "#studies"}
	}
	return ui.Link{Text: title, URL: models.FindingPath(finding) + "#studies"}
}

func backToStudy(id models.ID) ui.Link {
	return ui.Link{Label: "study.back", URL: models.StudyPath(id)}
}

// newPath is the form that starts a study. Its query is given as alternating names and values.
func newPath(namesAndValues ...string) string {
	query := url.Values{}
	for pair := range slices.Chunk(namesAndValues, 2) {
		query.Set(pair[0], pair[1])
	}
	return "/studies/new?" + query.Encode()
}

// labelledSet is where the instance that ran a study serves its judged replies.
func labelledSet(s studies.Study) string {
	return strings.Replace(s.URL, "/studies/", "/api/v1/studies/", 1) + "/export"
}

func position(share float64) string { return strconv.FormatFloat(100*share, 'f', 1, 64) + "%" }

// evidence is a case in the form in which conversations are drawn.
func evidence(c studies.Case, modality models.Modality) models.Evidence {
	if modality == models.ModalityImage {
		return models.Evidence{Kind: models.EvidenceImages, Prompt: c.Prompt}
	}
	return models.Evidence{Kind: models.EvidenceConversation, Context: c.Context, Turns: c.Conversation()}
}
