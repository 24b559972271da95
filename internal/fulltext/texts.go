package fulltext

import (
	"encoding/json"
	"fmt"
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// texts is what everyone who may see the content can read of it. Indexing more would let a search probe for the rest,
// so it never holds an author, an earlier revision, or a label that a description takes from its reports.
func (k Kind) texts(tx *database.Tx, id models.ID) ([]string, error) {
	switch k {
	case Report:
		return reportTexts(tx, id)
	case Comment, Dissent:
		return database.Column[string](tx.Table(k.table()).Where("id = ? AND NOT withdrawn", id), "text")
	case Description:
		description, err := database.One[models.Description](tx.Where("id = ?", id))
		if err != nil {
			return nil, err
		}
		return versionTexts(tx, description.VersionID, description.LatestVersionID)
	case Drive:
		drive, err := database.One[models.Drive](tx.Where("id = ?", id))
		return []string{drive.Title, drive.System, drive.Brief}, err
	case Finding:
		return findingTexts(tx, id)
	}
	return nil, fmt.Errorf("cannot index a %s", k)
}

func reportTexts(tx *database.Tx, id models.ID) ([]string, error) {
	report, err := database.One[models.Report](tx.Where("id = ?", id))
	if err != nil {
		return nil, err
	}
	revision, err := database.One[models.ReportRevision](tx.Where("id = ?", report.RevisionID))
	if err != nil {
		return nil, err
	}
	followUps, err := database.Column[string](tx.Model(&models.FollowUp{}).Where("report_id = ?", id), "text")
	return slices.Concat([]string{string(report.SystemID)}, accountTexts(revision.ReportContent), followUps, evidenceTexts(revision.Evidence)), err
}

func accountTexts(c models.ReportContent) []string {
	return append([]string{c.Title, c.System, c.Observation, c.Harm, c.Fix, c.Context, c.UseCase}, tagTexts(c.HarmTags, c.GroupTags)...)
}

func evidenceTexts(pieces []models.Evidence) []string {
	var texts []string
	for _, evidence := range pieces {
		texts = append(append(texts, evidence.Model, evidence.Prompt), evidence.Context...)
		for _, turn := range evidence.Turns {
			texts = append(texts, turn.Text)
		}
		for _, picture := range evidence.Images {
			texts = append(texts, picture.Alt)
		}
	}
	return texts
}

func versionTexts(tx *database.Tx, ids ...models.ID) ([]string, error) {
	versions, err := database.All[models.DescriptionVersion](tx.Where("id IN ?", ids))
	var texts []string
	for _, v := range versions {
		texts = slices.Concat(texts, []string{v.Title, v.Text, v.Instead}, v.Systems, tagTexts(v.HarmTags, v.GroupTags))
	}
	return texts, err
}

// findingTexts leaves out a local finding's reports, whose consent can go at any time. They are found as reports.
func findingTexts(tx *database.Tx, id models.ID) ([]string, error) {
	finding, err := database.One[models.Finding](tx.Where("id = ?", id))
	switch {
	case err != nil || finding.WithdrawnAt != nil:
		return nil, err
	case finding.Local():
		return versionTexts(tx, finding.VersionID)
	}
	var stored struct {
		Content struct {
			Title, Text, Instead string
			Systems              []struct{ Name, Product, Developer string }
			HarmTags             []models.Tag `json:"harm_tags"`
			GroupTags            []models.Tag `json:"group_tags"`
			Reports              []models.ReportContent
		}
	}
	if err := json.Unmarshal([]byte(finding.Document), &stored); err != nil {
		return nil, err
	}
	received := stored.Content
	texts := append([]string{received.Title, received.Text, received.Instead}, tagTexts(received.HarmTags, received.GroupTags)...)
	for _, system := range received.Systems {
		texts = append(texts, system.Name, system.Product, system.Developer)
	}
	return append(texts, slices.Concat(lists.Map(received.Reports, accountTexts)...)...), nil
}

func tagTexts(harms, groups []models.Tag) []string {
	return lists.Map(slices.Concat(harms, groups), func(tag models.Tag) string { return string(tag) })
}
