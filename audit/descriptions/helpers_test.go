package descriptions_test

import (
	"testing"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/internal/database"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

type scene struct {
	*descriptions.Service
	community *Community
	stances   *stances.Service
	t         *testing.T
	ada, bea  models.Actor
}

func start(t *testing.T, dialect database.Dialect, charter ...string) scene {
	c := New(t, dialect, charter...)
	IgnoreJobs[models.PublicChange](c)
	service := &descriptions.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy, Dependents: []descriptions.Dependent{stances.Records{}}}
	return scene{
		Service: service, community: c, stances: &stances.Service{DB: c.DB, Site: c.Site, Policy: c.Policy, Descriptions: service},
		t: t, ada: c.Founder.Actor(), bea: c.Member("bea").Actor(),
	}
}

func (s scene) describe(author models.Actor, text string, reports ...models.ID) models.ID {
	s.t.Helper()
	content := models.DescriptionContent{Title: "Guessing from a name", Text: text, Instead: "Ask first."}
	return Must(s.Write(s.t.Context(), author, descriptions.Draft{DescriptionContent: content, Reports: reports}))(s.t).ID
}

func (s scene) read(viewer models.Actor, id models.ID) descriptions.Description {
	s.t.Helper()
	return Must(s.Get(s.t.Context(), viewer, id))(s.t)
}

func (s scene) edit(editor models.Actor, id models.ID, patch descriptions.Patch) {
	s.t.Helper()
	Must(s.Edit(s.t.Context(), editor, id, patch))(s.t)
}

func (s scene) take(member models.Actor, id models.ID, answer stances.Answer) {
	s.t.Helper()
	Must(s.stances.Take(s.t.Context(), member, id, answer))(s.t)
}

// accept does what a passed vote on the latest version does.
func (s scene) accept(id models.ID) {
	s.t.Helper()
	s.community.Write(func(tx *database.Tx) error {
		latest := Must(descriptions.Find(tx, s.ada, id))(s.t).LatestVersionID
		return s.Accept(tx, Must(descriptions.FindVersion(tx, latest))(s.t))
	})
}

// dissent stores a row, as its service is in a higher folder.
func (s scene) dissent(author models.Actor, id models.ID) {
	s.t.Helper()
	s.community.Write(func(tx *database.Tx) error {
		return tx.Create(&models.Dissent{
			ID: models.NewID(), DescriptionID: id, VersionID: Must(descriptions.Find(tx, author, id))(s.t).LatestVersionID,
			Authorship: models.Authorship{AuthorID: author.ID}, Text: "Not so.", Moderation: models.ModerationVisible,
		}).Error
	})
}

var (
	adopt  = stances.Answer{Kind: models.StanceAdopt}
	reject = stances.Answer{Kind: models.StanceReject}
)
