package findings

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/models"
)

// Contribution is something in a finding that one person can take back. Changing it takes back what it was.
type Contribution struct {
	Kind models.ContributionKind
	// Subject is its id. The credit has none.
	Subject models.ID
	Digest  string
}

// Contributions lists what rests on someone's consent. Counts that others can move are in no digest.
func (c Content) Contributions() ([]Contribution, error) {
	var contributions []Contribution
	var failure error
	add := func(kind models.ContributionKind, subject models.ID, words ...any) {
		encoded, err := json.Marshal(append(words, subject))
		if err != nil {
			failure = err
		}
		contributions = append(contributions, Contribution{Kind: kind, Subject: subject, Digest: fmt.Sprintf("%.8x", sha256.Sum256(encoded))})
	}
	if c.Credit != "" {
		add(models.ContributedCredit, "", c.Credit)
	}
	for _, report := range c.Reports {
		report = report.WithoutEvidence() // Its key stands for it, whether or not the view holds it.
		add(models.ContributedReport, report.ID, report.ReportContent, report.Omitted, report.Credit)
	}
	for _, study := range c.Studies {
		for _, sent := range study.Cases {
			add(models.ContributedCase, sent.ID)
		}
	}
	for _, dissent := range c.Dissents {
		add(models.ContributedDissent, dissent.ID, dissent.Text, dissent.Credit)
	}
	for _, response := range c.Responses {
		if !response.Withdrawn {
			add(models.ContributedResponse, response.ID, response.Statement, response.From)
		}
		for _, followup := range response.Followups {
			add(models.ContributedFollowup, followup.ID, followup.Text)
		}
	}
	return contributions, failure
}

// CatalogueSystems is those of the systems that the built-in catalogue knows, once each and by its names, which are nobody's words.
func CatalogueSystems(systems []catalog.System) []catalog.System {
	return slices.DeleteFunc(catalog.Systems(), func(known catalog.System) bool {
		return !slices.ContainsFunc(systems, func(system catalog.System) bool { return system.ID == known.ID })
	})
}

// BuiltInTags leaves out the tags that are a member's own words.
func BuiltInTags(tags []models.Tag) []models.Tag {
	return slices.DeleteFunc(slices.Clone(tags), func(tag models.Tag) bool { return !catalog.BuiltIn(tag) })
}

// noteContributions records what a finding that stands now holds, and reports whether anything has been taken back.
// If it was announced before contributions were recorded, any change may have done that.
func noteContributions(tx *database.Tx, row models.Finding, state publicState) (takenBack bool, _ error) {
	if !state.stands() {
		return false, nil
	}
	takenBack = state.digest != row.Digest && row.Contributions == nil && row.Digest != "" ||
		slices.ContainsFunc(row.Contributions, func(digest string) bool { return !state.contributions[digest] })
	noted := models.Finding{Contributions: slices.AppendSeq([]string{}, maps.Keys(state.contributions)), TakenBackAt: row.TakenBackAt, KeptSystems: state.systems}
	if takenBack {
		noted.TakenBackAt = &tx.Now
	}
	return takenBack, tx.Model(&row).Select("contributions", "taken_back_at", "kept_systems").UpdateColumns(noted).Error
}

// withKeptSystems adds the built-in systems that a finding was about before their reports were taken back.
func withKeptSystems(systems []catalog.System, kept []models.SystemID) []catalog.System {
	for _, known := range catalog.Systems() {
		if slices.Contains(kept, known.ID) && !slices.ContainsFunc(systems, func(system catalog.System) bool { return system.ID == known.ID }) {
			systems = append(systems, known)
		}
	}
	return systems
}
