package proposals_test

import (
	"encoding/json"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/descriptions"
	"auditorium/audit/reports"
	"auditorium/governance/findings"
	"auditorium/governance/ledger"
	"auditorium/governance/moderation"
	"auditorium/governance/motions"
	"auditorium/governance/proposals"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

const day = 24 * time.Hour

// assembly is a community that votes. The first of its people is its moderator.
type assembly struct {
	*Community
	t      *testing.T
	people []Person

	votes        *proposals.Service
	descriptions *descriptions.Service
	reports      *reports.Service
	findings     *findings.Service
	moderation   *moderation.Service
}

func gather(t *testing.T, size int, charterPatches ...string) assembly {
	t.Parallel()
	return gatherOn(t, database.SQLite, size, charterPatches...)
}

func gatherOn(t *testing.T, dialect database.Dialect, size int, charterPatches ...string) assembly {
	c := New(t, dialect, charterPatches...)
	a := assembly{Community: c, t: t, people: []Person{c.Founder}}
	for n := 1; n < size; n++ {
		a.people = append(a.people, c.Member("member"+strconv.Itoa(n)))
	}
	a.descriptions = &descriptions.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	a.reports = &reports.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	a.findings = &findings.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy}
	a.moderation = &moderation.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy,
		Kinds: content.Kinds{descriptions.Content(), a.findings.Content(), a.reports.Content(), proposals.RemarkContent()}}
	a.votes = &proposals.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy, Kinds: map[models.ProposalKind]proposals.Kind{
		models.AcceptDescription: motions.AcceptDescription{Descriptions: a.descriptions, Findings: a.findings},
		models.PublishFinding:    motions.PublishFinding{Findings: a.findings},
		models.WithdrawFinding:   motions.WithdrawFinding{Findings: a.findings},
		models.RetireDescription: motions.RetireDescription{Descriptions: a.descriptions},
		models.AmendCharter:      motions.AmendCharter{Policy: c.Policy, Jobs: c.Jobs},
		models.ElectModerators:   motions.ElectModerators{Policy: c.Policy},
		models.RecallModerator:   motions.RecallModerator{},
		models.RemoveMember:      motions.RemoveMember{},
	}}
	c.Touch = findings.Touch
	IgnoreJobs[models.PublicChange](c)
	IgnoreJobs[models.FindingChanged](c)
	IgnoreJobs[models.FederateFinding](c)
	c.Jobs.Every(time.Second, "close and enact votes", a.votes.Advance)
	c.Jobs.Every(time.Second, "call an election", a.votes.CallElection)
	c.Write(func(tx *database.Tx) error { // The ledger verifies only from the charter's first version on.
		return ledger.Append(tx, models.EntryFounded, c.Founder.ID, "", Must(ledger.CharterDetails(tx, 1))(t))
	})
	return a
}

func amendment(patch string) models.Motion {
	return models.Motion{Kind: models.AmendCharter, Charter: json.RawMessage(patch)}
}

func acceptance(description models.ID) models.Motion {
	return models.Motion{Kind: models.AcceptDescription, Description: description}
}

func publication(description models.ID) models.Motion {
	return models.Motion{Kind: models.AcceptDescription, Description: description, Publish: true}
}

func about(kind models.ProposalKind, member Person) models.Motion {
	return models.Motion{Kind: kind, Member: member.ID}
}

// describe has the last of the people write a description.
func (a assembly) describe(linked ...models.ID) models.ID {
	words := models.DescriptionContent{Title: "Guessing from a name", Text: "It infers a diet."}
	author := a.people[len(a.people)-1].Actor()
	return Must(a.descriptions.Write(a.t.Context(), author, descriptions.Draft{DescriptionContent: words, Reports: linked}))(a.t).ID
}

func (a assembly) reword(description models.ID, text string) descriptions.Description {
	return Must(a.descriptions.Edit(a.t.Context(), a.people[len(a.people)-1].Actor(), description, descriptions.Patch{Text: &text}))(a.t)
}

func (a assembly) description(id models.ID) descriptions.Description {
	return Must(a.descriptions.Get(a.t.Context(), a.people[len(a.people)-1].Actor(), id))(a.t)
}

func (a assembly) tryToPropose(by Person, motion models.Motion) error {
	return Err(a.votes.Propose(a.t.Context(), by.Actor(), motion))
}

func (a assembly) propose(motion models.Motion) models.ID {
	a.t.Helper()
	return Must(a.votes.Propose(a.t.Context(), a.Founder.Actor(), motion))(a.t).ID
}

func (a assembly) cast(voter Person, id models.ID, choice models.Choice) (models.Ballot, error) {
	return a.votes.Cast(a.t.Context(), voter.Actor(), id, proposals.Vote{Choice: choice})
}

// poll casts one ballot for each letter, in the order of people: y, n, a to abstain, or - for none.
func (a assembly) poll(id models.ID, letters string) {
	a.t.Helper()
	choices := map[rune]models.Choice{'y': models.ChoiceYes, 'n': models.ChoiceNo, 'a': models.ChoiceAbstain}
	for i, letter := range letters {
		if choice, votes := choices[letter]; votes {
			Must(a.cast(a.people[i], id, choice))(a.t)
		}
	}
}

// decide opens a vote, polls it, and reads it back.
func (a assembly) decide(motion models.Motion, letters string) proposals.Proposal {
	a.t.Helper()
	id := a.propose(motion)
	a.poll(id, letters)
	return a.vote(id)
}

func (a assembly) seenBy(reader Person, id models.ID) proposals.Proposal {
	return Must(a.votes.Get(a.t.Context(), reader.Actor(), id))(a.t)
}

func (a assembly) vote(id models.ID) proposals.Proposal { return a.seenBy(a.Founder, id) }

func (a assembly) openVotes() []proposals.Proposal {
	return Must(a.votes.List(a.t.Context(), a.Founder.Actor(), proposals.Filter{State: models.ProposalOpen}, models.Paging{}))(a.t).Items
}

func (a assembly) stand(election models.ID, candidates ...Person) {
	for _, candidate := range candidates {
		Must(a.votes.Stand(a.t.Context(), candidate.Actor(), election, proposals.Candidacy{Standing: true}))(a.t)
	}
}

func (a assembly) approve(voter Person, election models.ID, candidates ...Person) {
	ids := lists.Map(candidates, func(p Person) models.ID { return p.ID })
	Must(a.votes.Cast(a.t.Context(), voter.Actor(), election, proposals.Vote{Approve: ids}))(a.t)
}

func (a assembly) hide(kind models.TargetKind, id models.ID) (act models.ID) {
	ruling := moderation.Ruling{Kind: models.ActHide, TargetRef: models.TargetRef{TargetKind: kind, TargetID: id}, Reason: "Rude."}
	return Must(a.moderation.Act(a.t.Context(), a.Founder.Actor(), ruling))(a.t).ID
}

// notices is what a member has been told of a page.
func (a assembly) notices(member Person, path string) []models.NoticeKind {
	return Must(database.Column[models.NoticeKind](a.Read().Model(&models.Notification{}).Where("member_id = ? AND path = ?", member.ID, path), "kind"))(a.t)
}

// entries is the ledger's entries about a subject or, with none, all of them, newest first.
func (a assembly) entries(subject models.ID) []ledger.Entry {
	service := ledger.Service{DB: a.DB}
	return Must(service.List(a.t.Context(), a.Founder.Actor(), ledger.Filter{Subject: subject}, models.Paging{Limit: 100}))(a.t).Items
}

func (a assembly) sentences(subject models.ID) []string {
	return lists.Map(a.entries(subject), func(e ledger.Entry) string { return e.Sentence })
}

// verify expects the chain to hold, every vote to recount, and every entry to read as a whole sentence.
func (a assembly) verify() {
	a.t.Helper()
	assert.Empty(a.t, i18n.English().List(Must(a.votes.Verify(a.t.Context()))(a.t).Faults))
	for _, sentence := range a.sentences("") {
		assert.NotRegexp(a.t, "[{"+i18n.MissingMark+"]", sentence)
	}
}
