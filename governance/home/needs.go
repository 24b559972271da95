package home

import (
	"strings"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/discussion"
	"auditorium/audit/studies"
	"auditorium/governance/moderation"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Needs answers "what needs me?".
type Needs struct {
	Chores        []Chore               `json:"chores"`
	Votes         []Vote                `json:"votes" doc:"Open votes that wait for the caller's ballot, the soonest to close first."`
	Notifications []notify.Notification `json:"notifications" doc:"Replies and other news that the caller has not seen, without repeats or what is over."`
	ToVerify      *Headline             `json:"to_verify,omitempty" doc:"A report that the caller could verify."`
	ToJudge       *Headline             `json:"to_judge,omitempty" doc:"A study in which the caller could judge replies."`
}

// None reports whether nothing waits.
func (n Needs) None() bool {
	return len(n.Chores)+len(n.Votes)+len(n.Notifications) == 0 && n.ToVerify == nil && n.ToJudge == nil
}

// Chore is a number of things that wait on one page.
type Chore struct {
	Kind  string `json:"kind"`
	Count int    `json:"count"`
	Text  string `json:"text"`
	URL   string `json:"url"`
	Path  string `json:"-"`
}

// Vote is an open proposal, in brief.
type Vote struct {
	ID       models.ID `json:"id"`
	URL      string    `json:"url"`
	Question string    `json:"question"`
	ClosesAt time.Time `json:"closes_at"`
}

// backlog is the rows that make one kind of Chore.
type backlog struct {
	kind, path string
	rows       *gorm.DB
}

func (s *Service) needs(tx *database.Tx, actor models.Actor) (needs Needs, err error) {
	needs.Notifications, err = s.notifications(tx, actor)
	if err != nil || !actor.IsMember() {
		return needs, err
	}
	needs.Chores, err = s.chores(tx,
		backlog{"jury", "/appeals", moderation.VerdictsOwed(tx, actor)},
		backlog{"complaint_jury", "/appeals", moderation.ComplaintVerdictsOwed(tx, actor)},
	)
	if err != nil {
		return Needs{}, err
	}
	awaited := openVotes(tx, actor).Where("proposals.id IN (SELECT proposal_id FROM voters WHERE member_id = ? AND choice = '')", actor.ID)
	if actor.IsModerator() {
		awaited = awaited.Where("proposals.kind <> ?", models.AdmitMember) // They are among the Duties.
	}
	if needs.Votes, err = s.votes(tx, actor, awaited); err != nil {
		return Needs{}, err
	}
	if needs.ToJudge, err = s.toJudge(tx, actor); err != nil {
		return Needs{}, err
	}
	if s.Policy.Allows(tx, actor, charter.Verify, policies.Subject{}) {
		needs.ToVerify, err = s.toVerify(tx, actor)
	}
	return needs, err
}

// chores counts all the backlogs in one query.
func (s *Service) chores(tx *database.Tx, backlogs ...backlog) (chores []Chore, _ error) {
	counts, places, queries := make([]int, len(backlogs)), make([]any, len(backlogs)), make([]any, len(backlogs))
	for i, b := range backlogs {
		places[i], queries[i] = &counts[i], b.rows.Select("count(*)")
	}
	if _, err := database.Scan(tx.Raw("SELECT (?)"+strings.Repeat(", (?)", len(backlogs)-1), queries...), func(*struct{}) []any { return places }); err != nil {
		return nil, err
	}
	for i, b := range backlogs {
		if counts[i] > 0 {
			text := i18n.M(tx.Context(), models.Named("home.chore", b.kind).Count(counts[i]))
			chores = append(chores, Chore{Kind: b.kind, Count: counts[i], Text: text, URL: s.Site.URL(b.path), Path: b.path})
		}
	}
	return chores, nil
}

func openVotes(tx *database.Tx, actor models.Actor) *gorm.DB {
	return policies.Proposals(tx, actor).Where("proposals.state = ?", models.ProposalOpen)
}

func (s *Service) votes(tx *database.Tx, actor models.Actor, query *gorm.DB) ([]Vote, error) {
	rows, err := database.All[models.Proposal](query.Order("proposals.closes_at, proposals.id").Limit(shown))
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	views, err := s.Proposals.Views(tx, actor, rows)
	return lists.Map(views, func(p proposals.Proposal) Vote {
		return Vote{ID: p.ID, URL: p.URL, Question: p.Question, ClosesAt: p.ClosesAt}
	}), err
}

func (s *Service) toVerify(tx *database.Tx, actor models.Actor) (*Headline, error) {
	queue, err := discussion.Verifiable(tx, actor)
	if err != nil {
		return nil, err
	}
	first, err := reportHeadlines(s.Site, queue.Limit(1))
	if len(first) == 0 {
		return nil, err
	}
	return &first[0], nil
}

func (s *Service) toJudge(tx *database.Tx, actor models.Actor) (*Headline, error) {
	study, title, err := studies.Waiting(tx, actor)
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	path := models.JudgingPath(study)
	return &Headline{ID: study, URL: s.Site.URL(path), Path: path, Title: title}, nil
}
