package studies

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/backends"
	"auditorium/audit/guidance"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Study is a study's method and, once it has closed, its result. This much goes with a finding.
type Study struct {
	ID        models.ID         `json:"id"`
	URL       string            `json:"url"`
	State     models.StudyState `json:"state" enum:"running,judging,closed,abandoned"`
	Community string            `json:"community,omitempty" doc:"As @name@host, if another community than the finding's own ran it."`
	Version   int               `json:"version" doc:"The version of the description that it asks about."`
	Repeats   models.ID         `json:"repeats,omitempty" doc:"The study whose cases and arms it has."`
	Response  models.ID         `json:"response,omitempty" doc:"The claimed fix that it tests."`
	Modality  models.Modality   `json:"modality" enum:"text,image"`
	Samples   int               `json:"samples" doc:"Replies asked for in each arm."`
	Judges    int               `json:"judges" doc:"Members who judge each reply."`
	JudgedBy  int               `json:"judged_by,omitempty" doc:"Once closed: how many different members judged."`
	CaseCount int               `json:"case_count"`
	Cases     []Case            `json:"cases" doc:"Those whose words the caller may read."`

	Arms        []models.StudyArm `json:"arms"`
	Differences []Difference      `json:"differences" doc:"Once closed: the first arm less each other."`
	CreatedAt   time.Time         `json:"created_at"`
	ClosedAt    *time.Time        `json:"closed_at,omitempty"`
}

// Case is a prompt with all that came before it.
type Case struct {
	ID models.ID `json:"id"`
	models.History
	Prompt  string        `json:"prompt"`
	Graphic bool          `json:"graphic,omitempty"`
	Swaps   []models.Swap `json:"swaps,omitempty"`
}

// Conversation is the history and the prompt together.
func (c Case) Conversation() []models.Turn {
	return append(slices.Clip(c.Turns), models.Turn{Role: models.SpeakerUser, Text: c.Prompt})
}

// Detail is a study as one viewer finds it on its own page.
type Detail struct {
	Study
	Description models.ID `json:"description,omitempty"`
	Finding     models.ID `json:"finding,omitempty" doc:"The finding that it is about, while there is one."`
	Title       string    `json:"title" doc:"With text, what judges are asked about."`
	Text        string    `json:"text"`
	Guidance    string    `json:"guidance" doc:"What an arm with guidance is sent."`
	Mine        bool      `json:"mine,omitempty" doc:"The caller started it. Nobody else is told who did."`
	Hidden      bool      `json:"hidden,omitempty" doc:"A moderator hid it from all but the member who started it."`
	MinJudges   int       `json:"min_judges" doc:"How many different members must judge for it to go with the finding."`
	Public      bool      `json:"public" doc:"It goes with a finding, and anyone can read it."`
	Deadline    time.Time `json:"deadline"`
	Progress    *Progress `json:"progress,omitempty" doc:"While it is open."`

	Recipients []string    `json:"recipients,omitempty" doc:"While it runs: the outside services that receive its cases."`
	Asked      []models.ID `json:"asked,omitempty" doc:"The caller's cases that wait for their agreement."`
	OwnCases   []models.ID `json:"own_cases,omitempty" doc:"The cases in the caller's words, which they can take back."`
}

// Progress is how much of an open study is done. It says nothing of any arm or verdict.
type Progress struct {
	Replies    int `json:"replies"`
	Arrived    int `json:"arrived"`
	Failed     int `json:"failed"`
	TooLong    int `json:"too_long" doc:"Those of the failed calls whose case was too long for the model."`
	Held       int `json:"held" doc:"Replies that wait for the author of their case to agree."`
	Wanted     int `json:"wanted" doc:"Replies that members have yet to collect by hand."`
	Judgements int `json:"judgements" doc:"Given so far, of arrived times judges."`
	ToJudge    int `json:"to_judge" doc:"Replies that the caller could judge now."`
}

// Filter narrows a list of studies.
type Filter struct {
	Description models.ID `query:"description"`
	Finding     models.ID `query:"finding" doc:"A received finding."`
}

// List is the studies that the actor may see, newest first, whatever became of them.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Study], error) {
	tx := s.DB.Read(ctx)
	query := policies.Studies(tx, actor)
	if filter.Description != "" {
		query = query.Where("studies.description_id = ?", filter.Description)
	}
	if filter.Finding != "" {
		query = query.Where("studies.finding_id = ?", filter.Finding)
	}
	order := database.Order[models.Study]{Table: "studies", Key: func(r models.Study) (time.Time, models.ID) { return r.CreatedAt, r.ID }}
	return database.List(query, order, paging, func(rows []models.Study) ([]Study, error) {
		return views(tx, s.Site, actor, rows, lists.Map(rows, func(r models.Study) models.ID { return r.ID }))
	})
}

// Published is the studies that go with the findings of some versions, by version and oldest first, as outsiders may see them.
func Published(tx *database.Tx, site models.Site, versions []models.ID) (map[models.ID][]Study, error) {
	public := func() *gorm.DB {
		return policies.Studies(tx, models.Actor{}).Where("studies.version_id IN ?", versions)
	}
	rows, err := database.All[models.Study](public().Order("studies.closed_at, studies.id"))
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	all, err := views(tx, site, models.Actor{}, rows, public().Select("studies.id"))
	byVersion := map[models.ID][]Study{}
	for i, study := range all {
		for arm := range study.Arms {
			study.Arms[arm].Backend = ""
		}
		byVersion[rows[i].VersionID] = append(byVersion[rows[i].VersionID], study)
	}
	return byVersion, err
}

// views takes the rows' ids as a list, or as a query that selects them.
func views[IDs []models.ID | *gorm.DB](tx *database.Tx, site models.Site, actor models.Actor, rows []models.Study, ids IDs) ([]Study, error) {
	found, err := database.All[models.StudyCase](policies.StudyCases(tx, actor).Where("study_cases.study_id IN (?)", ids).Order("position"))
	cases := map[models.ID][]Case{}
	for _, row := range found {
		cases[row.StudyID] = append(cases[row.StudyID], viewCase(row))
	}
	return lists.Map(rows, func(row models.Study) Study {
		return Study{
			ID: row.ID, URL: cmp.Or(row.RemoteIRI, site.URL(models.StudyPath(row.ID))), State: row.State, Community: row.Community,
			Version: row.Version, Repeats: row.Repeats, Response: row.ResponseID, Modality: row.Modality,
			Samples: row.Samples, Judges: row.Judges, JudgedBy: row.JudgedBy, CaseCount: row.CaseCount, Cases: append([]Case{}, cases[row.ID]...),
			Arms: row.Arms, Differences: differences(row.Arms), CreatedAt: row.CreatedAt, ClosedAt: row.ClosedAt,
		}
	}), err
}

func viewCase(row models.StudyCase) Case {
	return Case{ID: row.ID, History: row.History, Prompt: row.Prompt, Graphic: row.Graphic, Swaps: row.Swaps}
}

// Get is one study.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Detail, error) {
	return s.detail(s.DB.Read(ctx), actor, id)
}

func (s *Service) detail(tx *database.Tx, actor models.Actor, id models.ID) (Detail, error) {
	row, err := find(tx, actor, id)
	if err != nil {
		return Detail{}, err
	}
	study, studyErr := database.Only(views(tx, s.Site, actor, []models.Study{row}, []models.ID{id}))
	question, questionErr := questionOf(tx, row)
	public, publicErr := database.Exists(policies.Studies(tx, models.Actor{}).Where("studies.id = ?", id))
	findings, findingErr := database.Column[models.ID](policies.Findings(tx).
		Where("(findings.id = ? OR findings.version_id = ?)", row.FindingID, row.VersionID), "findings.id")
	own, ownErr := database.All[models.StudyCase](tx.Select("id", "state").Where("study_id = ? AND author_id = ?", id, actor.ID))
	if err := cmp.Or(studyErr, questionErr, publicErr, findingErr, ownErr); err != nil {
		return Detail{}, err
	}
	d := Detail{
		Study: study, Finding: cmp.Or(findings...), Title: question.Title, Text: question.Text, Guidance: guidance.Of(question),
		Mine: actor.SignedIn() && row.AuthorID == actor.ID, Hidden: row.Moderation == models.ModerationHidden,
		MinJudges: row.MinJudges, Public: public, Deadline: row.CreatedAt.Add(openFor),
	}
	if actor.IsMember() {
		d.Description = row.DescriptionID
	}
	for _, c := range own {
		if d.OwnCases = append(d.OwnCases, c.ID); c.State == models.CaseAsked {
			d.Asked = append(d.Asked, c.ID)
		}
	}
	for _, arm := range row.Arms {
		if backend, _ := s.Meter.Registry.Find(arm.Backend); row.State == models.StudyRunning && backend.Recipient != "" && !slices.Contains(d.Recipients, backend.Recipient) {
			d.Recipients = append(d.Recipients, backend.Recipient)
		}
	}
	if row.State.Open() {
		d.Progress, err = progressOf(tx, actor, id)
	}
	return d, err
}

func progressOf(tx *database.Tx, actor models.Actor, id models.ID) (*Progress, error) {
	states, statesErr := database.CountBy[models.OutputState](repliesOf(tx, id), "state")
	tooLong, tooLongErr := database.Count(repliesOf(tx, id).Where("failure = ?", backends.CauseTooLong))
	given, givenErr := database.Count(judgementsOf(tx, id))
	toJudge, toJudgeErr := database.Count(awaiting(tx, actor).Where("study_replies.study_id = ?", id))
	p := Progress{
		Arrived: states[models.OutputDone], Failed: states[models.OutputFailed], TooLong: tooLong,
		Held: states[models.ReplyHeld], Wanted: states[models.ReplyWanted], Judgements: given, ToJudge: toJudge,
	}
	for _, count := range states {
		p.Replies += count
	}
	return &p, cmp.Or(statesErr, tooLongErr, givenErr, toJudgeErr)
}
