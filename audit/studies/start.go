package studies

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"auditorium/audit/workbench"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Request is a study to start. None of it can be changed afterwards.
type Request struct {
	About
	Cases    []CaseRequest   `json:"cases,omitempty" maxItems:"10"`
	Arms     []ArmRequest    `json:"arms,omitempty" maxItems:"4"`
	Modality models.Modality `json:"modality,omitempty" doc:"text or image. Needed only for written image prompts with no back end."`
	Samples  int             `json:"samples,omitempty" doc:"Replies in each arm, shared among the cases: 10 to 200, and 20 unless set."`
	Judges   int             `json:"judges,omitempty" doc:"Members who judge each reply: 1 to 5, and 2 unless set."`
}

// Start opens a study, asks the authors of those cases that need it, and queues the rest.
func (s *Service) Start(ctx context.Context, actor models.Actor, request Request) (Detail, error) {
	if err := requireActive(actor); err != nil {
		return Detail{}, err
	}
	if _, err := policies.Sign(actor, true, false); err != nil {
		return Detail{}, err
	}
	sub, err := s.subjectOf(ctx, actor, request.About)
	if err != nil {
		return Detail{}, err
	}
	study, cases, err := s.plan(s.DB.Read(ctx), actor, sub, request)
	if err != nil {
		return Detail{}, err
	}
	replies := lay(study, cases)
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Detail, error) {
		if err := sub.stands(tx, actor); err != nil {
			return Detail{}, err
		}
		if err := s.spend(tx, actor, &study, cases); err != nil {
			return Detail{}, err
		}
		if err := store(tx, study, cases, replies); err != nil {
			return Detail{}, err
		}
		if err := s.dispatch(tx); err != nil {
			return Detail{}, err
		}
		return s.detail(tx, actor, study.ID)
	})
}

// plan checks a request, and copies its cases.
func (s *Service) plan(tx *database.Tx, actor models.Actor, sub subject, request Request) (study models.Study, cases []models.StudyCase, err error) {
	study = sub.study
	study.ID, study.AuthorID, study.Moderation, study.State = models.NewID(), actor.ID, models.ModerationVisible, models.StudyRunning
	if sub.earlier != nil {
		if request, err = sub.repeat(request); err != nil {
			return study, nil, err
		}
	}
	var p models.Problems
	study.Samples, study.Judges = cmp.Or(request.Samples, DefaultSamples), cmp.Or(request.Judges, DefaultJudges)
	p.Between("samples", study.Samples, MinSamples, MaxSamples)
	p.Between("judges", study.Judges, 1, MaxJudges)
	models.OneOf(&p, "modality", cmp.Or(request.Modality, models.ModalityText), models.Modalities())
	study.Arms, study.Modality, err = s.checkArms(request.Arms)
	if err := cmp.Or(p.Err(), err); err != nil {
		return study, nil, err
	}
	if study.Modality = cmp.Or(study.Modality, request.Modality); request.Modality != "" && request.Modality != study.Modality {
		return study, nil, models.Invalid("arms", models.Msg("study.error.modality"))
	}
	if cases = sub.earlierCases; sub.earlier == nil {
		if cases, err = sub.draw(tx, actor, request.Cases, &study.Modality); err != nil {
			return study, nil, err
		}
	}
	for i, c := range cases {
		cases[i].ID, cases[i].StudyID, cases[i].Position, cases[i].State = models.NewID(), study.ID, i, models.CaseAgreed
		if needsAsking(c, actor) {
			cases[i].State = models.CaseAsked
		}
		for _, swap := range c.Swaps {
			study.Arms[swap.Arm].Swapped = true
		}
	}
	study.CaseCount, study.Systems = len(cases), SystemsOf(study.Arms)
	return study, cases, addSwaps(request.Arms, study.Arms, cases)
}

// repeat fills a request from the study that it repeats.
func (sub subject) repeat(request Request) (_ Request, err error) {
	earlier := sub.earlier
	switch {
	case len(request.Cases) > 0:
		return request, models.Invalid("cases", models.Msg("study.error.same_cases"))
	case len(sub.earlierCases) == 0:
		return request, models.Invalid("repeats", models.Msg("study.error.cases_gone"))
	case cmp.Or(request.Judges, earlier.Judges) != earlier.Judges:
		// More judges see more harm, so the rates could not be compared.
		return request, models.Invalid("judges", models.Msg("study.error.same_judges").Int("judges", earlier.Judges))
	}
	request.Samples, request.Judges, request.Modality = cmp.Or(request.Samples, earlier.Samples), earlier.Judges, earlier.Modality
	request.Arms, err = repeatArms(earlier.Arms, request.Arms)
	return request, err
}

// SystemsOf names the systems of some arms, once each.
func SystemsOf(arms []models.StudyArm) string {
	names := lists.Map(arms, SystemName)
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

// lay shares each arm's samples among the cases. They are asked for in a shuffled order, so that neither a change in a
// service over the hour, nor the time at which an image was made, goes with an arm.
func lay(study models.Study, cases []models.StudyCase) []models.StudyReply {
	var replies []models.StudyReply
	seed, order := rand.Int64N(workbench.MaxSeed), rand.Perm(study.Samples*len(study.Arms))
	for place, arm := range study.Arms {
		for sample := range study.Samples {
			c := cases[sample%len(cases)]
			reply := models.StudyReply{
				ID: models.NewID(), StudyID: study.ID, CaseID: c.ID, Arm: place, Position: order[len(replies)], Backend: arm.Backend, State: models.ReplyWanted,
			}
			if !arm.ByHand {
				reply.State, reply.Seed = models.OutputQueued, new(seed+int64(reply.Position))
			}
			if c.State == models.CaseAsked {
				reply.State = models.ReplyHeld
			}
			replies = append(replies, reply)
		}
	}
	return replies
}

// spend charges the charter's allowance for studies, and the instance's daily cap.
func (s *Service) spend(tx *database.Tx, actor models.Actor, study *models.Study, cases []models.StudyCase) error {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	study.MinJudges = rules.Studies.MinJudges
	if rules.Content.WidestAudience != models.AudiencePublic && slices.ContainsFunc(cases, func(c models.StudyCase) bool { return c.Shareable && c.ReportID+c.Source == "" }) {
		return rules.Refusal(models.Named("charter.says.content.widest_audience", rules.Content.WidestAudience))
	}
	if left, err := studiesLeft(tx, actor, rules); err != nil {
		return err
	} else if left == 0 {
		return models.RateLimited(models.Msg("study.error.allowance").Int("limit", rules.Studies.PerWeek), day)
	}
	for _, arm := range study.Arms {
		if arm.ByHand {
			continue
		}
		if err := s.Meter.SpendOnStudy(tx, actor, arm.Backend, study.Samples); err != nil {
			return err
		}
	}
	if study.Modality == models.ModalityImage {
		return s.Images.RequireRoom(tx, actor.ID, 1)
	}
	return nil
}

func studiesLeft(tx *database.Tx, actor models.Actor, rules *policies.Rules) (int, error) {
	started, err := database.Count(tx.Model(&models.Study{}).Where("author_id = ? AND created_at > ?", actor.ID, tx.Now.Add(-7*day)))
	return max(rules.Studies.PerWeek-started, 0), err
}

func store(tx *database.Tx, study models.Study, cases []models.StudyCase, replies []models.StudyReply) error {
	var asked []models.ID
	for _, c := range cases {
		if c.ReportID != "" {
			if err := database.Require(tx.Model(&models.ReportRevision{}).Where("id = ?", c.RevisionID)); err != nil {
				return models.IfNotFound(err, models.Conflict(models.Msg("study.error.changed")))
			}
		}
		if c.State == models.CaseAsked {
			asked = append(asked, c.AuthorID)
		}
	}
	if err := tx.Create(&study).Error; err != nil {
		return err
	}
	if err := database.CreateAll(tx, cases); err != nil {
		return err
	}
	if err := database.CreateAll(tx, replies); err != nil {
		return err
	}
	return notify.Send(tx, models.NoticeCaseAsked, models.StudyPath(study.ID), asked...)
}
