package studies

import (
	"cmp"
	"context"
	"slices"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// About says what a study asks about, and which earlier study it repeats.
type About struct {
	Description models.ID `json:"description,omitempty" query:"description" doc:"Asks about its version in force."`
	Finding     models.ID `json:"finding,omitempty" query:"finding" doc:"In place of description: a finding, local or received."`
	Repeats     models.ID `json:"repeats,omitempty" query:"repeats" doc:"A study of the same words. Its cases, arms and sizes are used, and of your arms only backend and system."`
	Response    models.ID `json:"response,omitempty" query:"response" doc:"With repeats: the claimed fix that this tests."`
}

// subject is what a study is about, with all that its cases can be drawn from.
type subject struct {
	// study has only the fields that name the subject.
	study models.Study
	Material
	// earlier is the study that is repeated, with its cases as this one would have them.
	earlier      *Study
	earlierCases []models.StudyCase
}

func (s *Service) subjectOf(ctx context.Context, actor models.Actor, about About) (sub subject, err error) {
	tx := s.DB.Read(ctx)
	switch {
	case about.Description != "" && about.Finding != "", about.Description+about.Finding+about.Repeats == "":
		return sub, models.Invalid("description", models.Msg("study.error.subject"))
	case about.Description != "":
		var description models.Description
		description, err = descriptions.Find(tx, actor, about.Description)
		sub.study = models.Study{DescriptionID: description.ID, VersionID: description.VersionID}
	case about.Finding != "":
		var finding models.Finding
		finding, err = database.One[models.Finding](policies.Findings(tx).Where("findings.id = ?", about.Finding))
		if sub.study = (models.Study{DescriptionID: finding.DescriptionID, VersionID: finding.VersionID}); !finding.Local() {
			sub.study.FindingID = finding.ID
		}
	default:
		var earlier models.Study
		earlier, err = find(tx, actor, about.Repeats)
		sub.study = models.Study{DescriptionID: earlier.DescriptionID, VersionID: earlier.VersionID, FindingID: earlier.FindingID}
	}
	if err != nil {
		return sub, err
	}
	if sub.study.FindingID != "" {
		sub.Material, err = s.Findings.Material(ctx, sub.study.FindingID)
		sub.study.Question = sub.Advice
	} else {
		var version models.DescriptionVersion
		version, err = descriptions.FindVersion(tx, sub.study.VersionID)
		sub.Advice, sub.Version = models.Advice{Title: version.Title, Text: version.Text, Instead: version.Instead}, version.Number
	}
	if err != nil {
		return sub, err
	}
	sub.study.Version, sub.study.Repeats, sub.study.ResponseID = sub.Version, about.Repeats, about.Response
	return sub, cmp.Or(s.findEarlier(tx, actor, &sub), checkClaim(tx, sub.study))
}

// findEarlier looks among a received finding's own studies first, and then among this community's.
func (s *Service) findEarlier(tx *database.Tx, actor models.Actor, sub *subject) error {
	id := sub.study.Repeats
	if id == "" {
		return nil
	}
	if i := slices.IndexFunc(sub.Studies, func(study Study) bool { return study.ID == id && study.Community == "" }); i >= 0 {
		sub.earlier = &sub.Studies[i]
		sub.earlierCases = lists.Map(sub.earlier.Cases, func(c Case) models.StudyCase {
			return models.StudyCase{Source: c.ID, Audience: models.AudiencePublic, Shareable: true, Graphic: c.Graphic, History: c.History, Prompt: c.Prompt, Swaps: c.Swaps}
		})
		return nil
	}
	row, err := database.One[models.Study](policies.Studies(tx, actor).
		Where("studies.id = ? AND (studies.version_id = ? OR studies.finding_id = ?)", id, sub.study.VersionID, sub.study.FindingID))
	if err != nil {
		return models.IfNotFound(err, models.Invalid("repeats", models.Msg("study.error.repeats")))
	}
	earlier, err := database.Only(views(tx, s.Site, actor, []models.Study{row}, []models.ID{id}))
	if err != nil {
		return err
	}
	sub.earlier = &earlier
	sub.earlierCases, err = database.All[models.StudyCase](policies.StudyCases(tx, actor).Where("study_cases.study_id = ?", id).Order("position"))
	return err
}

// checkClaim holds a retest to a claimed fix of the same finding, and to the method of an earlier study.
func checkClaim(tx *database.Tx, study models.Study) error {
	if study.ResponseID == "" {
		return nil
	}
	claimed, err := database.Exists(tx.Model(&models.Response{}).Where("id = ? AND kind = ? AND NOT held", study.ResponseID, models.ResponseFixed).
		Where("finding_id IN (?)", policies.Findings(tx).Select("findings.id").Where("findings.version_id = ?", study.VersionID)))
	if err == nil && (!claimed || study.Repeats == "") {
		return models.Invalid("response", models.Msg("study.error.response"))
	}
	return err
}

// stands checks again, under the write lock, that the subject is as it was read.
func (sub subject) stands(tx *database.Tx, actor models.Actor) error {
	if sub.study.FindingID == "" {
		_, err := descriptions.FindVersion(tx, sub.study.VersionID)
		return cmp.Or(err, descriptions.Require(tx, actor, sub.study.DescriptionID))
	}
	finding, err := database.One[models.Finding](policies.Findings(tx).Select("findings.updated_at").Where("findings.id = ?", sub.study.FindingID))
	if err == nil && !finding.UpdatedAt.Equal(sub.UpdatedAt) {
		return models.Conflict(models.Msg("study.error.changed"))
	}
	return err
}
