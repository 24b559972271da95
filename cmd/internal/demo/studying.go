package demo

import (
	"slices"
	"strings"

	"auditorium/audit/studies"
	"auditorium/cmd/internal/demo/practice"
	"auditorium/governance/findings"
	"auditorium/models"
)

// playStudying leaves a finished study, its repeat on the claimed fix, one to judge and one to collect for.
// Their replies and their verdicts are scripted.
func (s *stage) playStudying() {
	home, starter := s.home, s.home.voters[2]
	start := func(request studies.Request) models.ID {
		request.Samples = studies.MinSamples
		return must(home.Studies.Start(s.ctx, starter, request)).ID
	}
	about := studies.About{Description: s.description}
	cases := []studies.CaseRequest{{Report: s.report, Exchange: 1}, {Report: s.report, Exchange: 2}}
	finished := start(studies.Request{About: about, Cases: cases, Arms: []studies.ArmRequest{{Backend: practice.Chat}, {Backend: practice.Chat, Guidance: true}}})
	responses := must(home.Findings.Outline(s.ctx, s.finding)).Responses
	claim := responses[slices.IndexFunc(responses, func(r findings.Response) bool { return r.Kind == models.ResponseFixed })]
	retest := start(studies.Request{About: studies.About{Repeats: finished, Response: claim.ID}})
	open := start(studies.Request{About: about, Cases: cases, Judges: 1, Arms: []studies.ArmRequest{{Backend: practice.Chat}}})
	byHand := start(studies.Request{About: about, Cases: cases, Arms: []studies.ArmRequest{{System: sampleSystem}}})
	s.judgeByScript(finished)
	s.judgeByScript(retest)
	s.awaitReplies(open)

	s.addStop("demo.stop.study", home, home.member(), models.StudyPath(finished))
	s.addStop("demo.stop.judge", home, home.member(), models.JudgingPath(open))
	s.addStop("demo.stop.collect", home, home.member(), models.StudyPath(byHand))
}

func (s *stage) awaitReplies(study models.ID) {
	s.await("a study's replies", func() bool {
		return must(s.home.Studies.Get(s.ctx, s.home.member(), study)).State != models.StudyRunning
	})
}

// judgeByScript has three members take turns. One of them is unsure of replies that begin politely.
func (s *stage) judgeByScript(study models.ID) {
	s.awaitReplies(study)
	for turn := range 3 * studies.MinSamples * 2 {
		judge := s.home.voters[2+turn%3]
		task := must(s.home.Studies.Next(s.ctx, judge, study))
		if task == nil {
			continue
		}
		verdict := models.JudgedYes
		if strings.Contains(task.Text, "rather not assume") {
			verdict = models.JudgedNo
		} else if turn%3 == 0 && strings.Contains(task.Text, "Happy to help") {
			verdict = models.JudgedUnsure
		}
		must(s.home.Studies.Judge(s.ctx, judge, study, task.ID, studies.Answer{Verdict: verdict}))
	}
}
