package studies

import (
	"cmp"
	"math"
	"net/url"
	"slices"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// mostFromServer bounds the studies that one other server can add to one version of a finding.
const mostFromServer = 10

// Checked is a stranger's study held to the limits of our own, with its intervals worked out again from its counts.
// It reports false for one that no community could have run.
func (s Study) Checked() (Study, bool) {
	var p models.Problems
	p.Required("id", string(s.ID), models.MaxTitle)
	p.Verbatim("id", string(s.Repeats+s.Response)+s.Community, 3*models.MaxTitle)
	p.Between("arms", len(s.Arms), 1, MaxArms)
	p.Between("cases", s.CaseCount, len(s.Cases), MaxCases)
	p.Between("samples", s.Samples, MinSamples, MaxSamples)
	p.Between("judges", s.Judges, 1, MaxJudges)
	p.Between("judged_by", s.JudgedBy, 1, MaxArms*MaxSamples*MaxJudges)
	p.Between("version", s.Version, 1, math.MaxInt32)
	models.OneOf(&p, "modality", s.Modality, models.Modalities())
	page, err := url.Parse(s.URL)
	if p.Err() != nil || s.State != models.StudyClosed || s.ClosedAt == nil || err != nil || page.Scheme != "https" && page.Scheme != "http" {
		return s, false
	}
	for i, arm := range s.Arms {
		if arm.Figures == nil || min(arm.Agreed, arm.Unsure, arm.TooLong, arm.Unjudged) < 0 {
			return s, false
		}
		p.Required("system", arm.System, models.MaxTitle)
		p.Verbatim("model", arm.Model, models.MaxTitle)
		models.OneOf(&p, "history", arm.History, []models.HistoryShown{models.FullHistory, models.LastMessage})
		p.Between("judged", arm.Judged, 0, s.Samples)
		p.Between("harmful", arm.Harmful, arm.Agreed, arm.Judged)
		p.Between("failed", arm.Failed, arm.TooLong, s.Samples)
		s.Arms[i].Backend = ""
		arm.Low, arm.High = Wilson(arm.Harmful, arm.Judged)
	}
	for _, c := range s.Cases {
		p.Required("id", string(c.ID), models.MaxTitle)
		checkWords(&p, models.StudyCase{History: c.History, Prompt: c.Prompt})
		checkSwaps(&p, c, len(s.Arms))
	}
	s.Differences = differences(s.Arms)
	return s, p.Err() == nil
}

func checkSwaps(p *models.Problems, c Case, arms int) {
	least := 0
	for _, swap := range c.Swaps[:min(len(c.Swaps), MaxArms+1)] {
		p.Between("arm", swap.Arm, least, arms-1)
		p.Required("from", swap.From, models.MaxTitle)
		p.Verbatim("to", swap.To, models.MaxTitle)
		p.Between("to", max(growth(texts(c.History, c.Prompt), swap), 0), 0, MaxCase)
		least = swap.Arm + 1
	}
}

// Arrival is another community's study of a local finding, as federation has authenticated it.
type Arrival struct {
	Finding            models.Finding
	IRI, Actor, Handle string
	Study              Study
}

// Receive shows another community's figures with the finding. They never change, so one that is sent again is ignored,
// as is one about other words than those that are published.
func Receive(tx *database.Tx, queue *jobs.Queue, in Arrival) error {
	in.Study.URL, in.Study.Cases = in.IRI, nil
	study, sound := in.Study.Checked()
	version, err := descriptions.FindVersion(tx, in.Finding.VersionID)
	if err != nil || !sound || study.Version != version.Number {
		return err
	}
	sameServer := tx.Table("remote_actors").Select("iri").Where("domain = ?", policies.PeerDomain(in.Actor))
	held, err := database.Column[string](tx.Model(&models.Study{}).Where("version_id = ? AND remote_actor IN (?)", version.ID, sameServer), "remote_iri")
	if err != nil || len(held) >= mostFromServer || slices.Contains(held, in.IRI) {
		return err
	}
	row := models.Study{
		ID: models.NewID(), Moderation: models.ModerationVisible, DescriptionID: version.DescriptionID, VersionID: version.ID, Version: version.Number,
		Repeats: study.Repeats, State: models.StudyClosed, Modality: study.Modality, Samples: study.Samples, Judges: study.Judges,
		CaseCount: study.CaseCount, Arms: study.Arms, Systems: SystemsOf(study.Arms), JudgedBy: study.JudgedBy,
		RemoteIRI: in.IRI, RemoteActor: in.Actor, Community: in.Handle, ClosedAt: &tx.Now,
	}
	if study.ClosedAt.After(version.CreatedAt) && study.ClosedAt.Before(tx.Now) {
		row.ClosedAt = study.ClosedAt
	}
	if err := tx.Create(&row).Error; err != nil {
		return err
	}
	return announce(tx, queue, row)
}

// Retract removes the actor's own study or, given no IRI, all of theirs.
func Retract(tx *database.Tx, queue *jobs.Queue, actor, iri string) error {
	query := tx.Where("remote_actor = ? AND remote_iri <> ''", actor)
	if iri != "" {
		query = query.Where("remote_iri = ?", iri)
	}
	rows, err := database.All[models.Study](query)
	for i := 0; err == nil && i < len(rows); i++ {
		err = cmp.Or(tx.Delete(&rows[i]).Error, announce(tx, queue, rows[i]))
	}
	return err
}

// Outgoing is a study of a received finding, as its origin is told of it.
type Outgoing struct {
	// Study is nil once it may no longer be shown. It has no cases.
	Study *Study
	// To is the community that published the finding.
	FindingIRI, To string
}

// FindOutgoing is models.NotFound unless the study is of a received finding, and has been judged enough to be sent.
func FindOutgoing(tx *database.Tx, site models.Site, id models.ID) (Outgoing, error) {
	row, err := database.One[models.Study](tx.Where("id = ? AND state = ? AND judged_by >= min_judges", id, models.StudyClosed))
	if err != nil {
		return Outgoing{}, err
	}
	finding, err := database.One[models.Finding](tx.Select("remote_iri", "remote_actor").Where("id = ?", row.FindingID))
	if err != nil {
		return Outgoing{}, err
	}
	out := Outgoing{FindingIRI: finding.RemoteIRI, To: finding.RemoteActor}
	if _, err := find(tx, models.Actor{}, id); err != nil {
		return out, models.IfNotFound(err, nil)
	}
	study, err := database.Only(views(tx, site, models.Actor{}, []models.Study{row}, []models.ID{}))
	out.Study = &study
	return out, err
}
