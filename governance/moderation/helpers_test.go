package moderation_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/audit/discussion"
	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/governance/ledger"
	"auditorium/governance/members"
	"auditorium/governance/moderation"
	"auditorium/governance/motions"
	"auditorium/governance/proposals"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

const week = 7 * 24 * time.Hour

// court is a community in which things are written, complained of and judged.
type court struct {
	*Community
	t *testing.T

	moderation   *moderation.Service
	reports      *reports.Service
	discussion   *discussion.Service
	descriptions *descriptions.Service
	findings     *findings.Service
}

func convene(t *testing.T) court {
	t.Parallel()
	return conveneOn(t, database.SQLite)
}

func conveneOn(t *testing.T, dialect database.Dialect) court {
	c := court{Community: New(t, dialect), t: t}
	c.reports = &reports.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	c.discussion = &discussion.Service{DB: c.DB, Site: c.Site, Policy: c.Policy, Reports: c.reports}
	c.descriptions = &descriptions.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	c.findings = &findings.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	c.moderation = &moderation.Service{
		DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy,
		Kinds: content.Kinds{
			c.reports.Content(), discussion.Content(), descriptions.Content(), c.findings.Content(), members.Content(), moderation.MergeContent(),
		},
		Proposals: &proposals.Service{
			DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy,
			Kinds: map[models.ProposalKind]proposals.Kind{models.RecallModerator: motions.RecallModerator{}},
		},
	}
	IgnoreJobs[models.PublicChange](c.Community)
	IgnoreJobs[models.FindingChanged](c.Community)
	IgnoreJobs[models.FederateFinding](c.Community)
	IgnoreJobs[models.ScrubRemnants](c.Community)
	c.Jobs.Every(time.Second, "close appeals", c.moderation.CloseAppeals)
	c.Jobs.Every(time.Second, "call juries", c.moderation.CallJuries)
	c.Jobs.Every(time.Second, "forget kept revisions", c.moderation.ForgetRevisions)
	return c
}

func (c court) crowd(n int) (people []Person) {
	for i := range n {
		people = append(people, c.Member(fmt.Sprintf("bystander%d", i)))
	}
	return people
}

func person(p Person) models.TargetRef {
	return models.TargetRef{TargetKind: models.TargetMember, TargetID: p.ID}
}

func (c court) file(author Person, filing reports.Filing) models.TargetRef {
	c.t.Helper()
	filing.Title = "It guessed my diet"
	if filing.System == "" {
		filing.System = "ChatGPT"
	}
	if filing.Observation == "" {
		filing.Observation = "I never said so."
	}
	return models.TargetRef{TargetKind: models.TargetReport, TargetID: Must(c.reports.File(c.t.Context(), author.Actor(), filing))(c.t).ID}
}

func (c court) report(author Person) models.TargetRef { return c.file(author, reports.Filing{}) }

func (c court) revise(author Person, report models.TargetRef, patch reports.Patch) {
	c.t.Helper()
	Must(c.reports.Revise(c.t.Context(), author.Actor(), report.TargetID, patch))(c.t)
}

func (c court) sees(reader models.Actor, report models.TargetRef) bool {
	return Err(c.reports.Get(c.t.Context(), reader, report.TargetID)) == nil
}

func (c court) describe(author Person, draft descriptions.Draft) models.TargetRef {
	draft.Title, draft.Text = "Guessing from a name", "It infers a diet."
	return models.TargetRef{TargetKind: models.TargetDescription, TargetID: Must(c.descriptions.Write(c.t.Context(), author.Actor(), draft))(c.t).ID}
}

// publish stands in for the vote, which has tests of its own.
func (c court) publish(description models.TargetRef) models.TargetRef {
	c.Write(func(tx *database.Tx) error {
		row := Must(database.One[models.Description](tx.Where("id = ?", description.TargetID)))(c.t)
		return c.findings.Publish(tx, findings.Publication{Description: row.ID, Version: row.VersionID})
	})
	finding := Must(database.One[models.Finding](c.Read().Where("description_id = ?", description.TargetID)))(c.t)
	return models.TargetRef{TargetKind: models.TargetFinding, TargetID: finding.ID}
}

func (c court) tryToComplain(by models.Actor, target models.TargetRef) (moderation.Complaint, error) {
	return c.moderation.Complain(c.t.Context(), by, moderation.Grievance{TargetRef: target, Reason: "It names someone."})
}

func (c court) complain(by Person, target models.TargetRef) moderation.Complaint {
	c.t.Helper()
	return Must(c.tryToComplain(by.Actor(), target))(c.t)
}

func (c court) complaint(reader Person, id models.ID) moderation.Complaint {
	c.t.Helper()
	return Must(c.moderation.Complaint(c.t.Context(), reader.Actor(), id))(c.t)
}

func (c court) queue(moderator Person) []moderation.Complaint {
	return Must(c.moderation.Queue(c.t.Context(), moderator.Actor(), models.Paging{}))(c.t).Items
}

func (c court) tryToAct(moderator Person, kind models.ActKind, target models.TargetRef) (moderation.Act, error) {
	return c.moderation.Act(c.t.Context(), moderator.Actor(), moderation.Ruling{Kind: kind, TargetRef: target, Reason: "It breaks the code of conduct."})
}

func (c court) act(moderator Person, kind models.ActKind, target models.TargetRef) models.ID {
	c.t.Helper()
	return Must(c.tryToAct(moderator, kind, target))(c.t).ID
}

func (c court) lift(moderator Person, act models.ID) error {
	return Err(c.moderation.Lift(c.t.Context(), moderator.Actor(), act))
}

func (c court) read(reader Person, act models.ID) moderation.Act {
	c.t.Helper()
	return Must(c.moderation.Get(c.t.Context(), reader.Actor(), act))(c.t)
}

func (c court) tryToAppeal(by Person, act models.ID) (moderation.Act, error) {
	return c.moderation.Appeal(c.t.Context(), by.Actor(), act, moderation.Plea{Statement: "I was quoting the AI."})
}

func (c court) appeal(by Person, act models.ID) moderation.Act {
	c.t.Helper()
	return Must(c.tryToAppeal(by, act))(c.t)
}

func (c court) judge(juror Person, act models.ID, verdict models.Verdict) error {
	return Err(c.moderation.Judge(c.t.Context(), juror.Actor(), act, moderation.Judgement{Verdict: verdict}))
}

// jurors asks each in turn, since nobody is told who else was drawn.
func (c court) jurors(act models.ID, people ...Person) []Person {
	return slices.DeleteFunc(slices.Clone(people), func(p Person) bool {
		seen, err := c.moderation.Get(c.t.Context(), p.Actor(), act)
		return err != nil || !seen.Appeal.Juror
	})
}

func (c court) notices(member Person) []models.Notification {
	return Must(database.All[models.Notification](c.Read().Where("member_id = ?", member.ID)))(c.t)
}

func (c court) toldOf(member Person, kind models.NoticeKind, path string) bool {
	return slices.ContainsFunc(c.notices(member), func(n models.Notification) bool { return n.Kind == kind && n.Path == path })
}

// ledger is its sentences, newest first.
func (c court) ledger() []string {
	service := ledger.Service{DB: c.DB}
	entries := Must(service.List(c.t.Context(), c.Founder.Actor(), ledger.Filter{}, models.Paging{Limit: 100}))(c.t).Items
	return lists.Map(entries, func(e ledger.Entry) string { return e.Sentence })
}

func (c court) count(record any) int { return Must(database.Count(c.Read().Model(record)))(c.t) }
