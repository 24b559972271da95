// Package positions lets communities build on each other's findings.
//
// A community takes up a received finding as a description of its own, which its members decide on as on any other.
// If they publish it, its origin is told, and shows their position. No remote actor ever has a vote.
package positions

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"auditorium/audit/catalog"
	"auditorium/audit/descriptions"
	"auditorium/federation/actors"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Service takes up other communities' findings, and shows who has taken up ours.
type Service struct {
	DB           *database.DB
	Local        *actors.Local
	Client       *actors.Client
	Findings     *findings.Service
	Descriptions *descriptions.Service
}

// Draft is what a member proposes that the community make of a finding.
type Draft struct {
	Position  models.Position `json:"position,omitempty" enum:"accepted,varied,disputed" doc:"accepted unless given. Accepting in other words counts as varying."`
	Title     string          `json:"title,omitempty" doc:"The finding's own, unless given."`
	Text      string          `json:"text,omitempty" doc:"The community's wording or, for a dispute, its objection. Needed unless it accepts."`
	Instead   *string         `json:"instead,omitempty" doc:"The finding's own, unless given or disputed."`
	Anonymous bool            `json:"anonymous,omitempty"`
}

// TakeUp writes an open description from a received finding, and records where it came from.
func (s *Service) TakeUp(ctx context.Context, actor models.Actor, id models.ID, draft Draft) (descriptions.Description, error) {
	if err := policies.RequireMember(actor); err != nil {
		return descriptions.Description{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (none descriptions.Description, _ error) {
		row, err := database.One[models.Finding](policies.Findings(tx).Where("findings.id = ?", id))
		if err != nil {
			return none, err
		}
		if row.Local() {
			return none, models.Conflict(models.Msg("uptake.error.own_finding"))
		}
		finding, err := database.Only(s.Findings.Outlines(tx, []models.Finding{row}))
		if err != nil {
			return none, err
		}
		draft.Position = cmp.Or(draft.Position, models.PositionAccepted)
		content, err := reword(finding.Content, draft)
		if err != nil {
			return none, err
		}
		description, err := s.Descriptions.Create(tx, actor, descriptions.Draft{DescriptionContent: content, Anonymous: draft.Anonymous})
		if err != nil {
			return none, err
		}
		provenance := models.Provenance{
			DescriptionID: description.ID, FindingID: id, Words: wordsDigest(finding.Text, finding.Instead),
			Source: models.Source{Post: row.RemoteIRI, URL: finding.Origin.URL, Community: finding.Origin.Name, Position: draft.Position},
		}
		if err := tx.Create(&provenance).Error; err != nil {
			return none, err
		}
		return database.Only(s.Descriptions.Views(tx, actor, []models.Description{description}))
	})
}

func reword(theirs findings.Content, draft Draft) (models.DescriptionContent, error) {
	ours := models.DescriptionContent{
		Title: cmp.Or(draft.Title, theirs.Title), Text: cmp.Or(draft.Text, theirs.Text), Instead: theirs.Instead,
		Labels: models.Labels{
			Systems:  lists.Map(theirs.Systems, func(s catalog.System) string { return s.Name }),
			HarmTags: theirs.HarmTags, GroupTags: theirs.GroupTags, Severity: theirs.Severity,
		},
	}
	if draft.Position == models.PositionDisputed {
		ours.Instead, ours.Severity = "", ""
	}
	if draft.Instead != nil {
		ours.Instead = *draft.Instead
	}
	var problems models.Problems
	models.OneOf(&problems, "position", draft.Position, models.Positions())
	switch unchanged := wordsDigest(ours.Text, "") == wordsDigest(theirs.Text, ""); {
	case draft.Position == models.PositionDisputed && unchanged:
		problems.Add("text", models.Msg("uptake.error.say_why"))
	case draft.Position == models.PositionVaried && unchanged && wordsDigest("", ours.Instead) == wordsDigest("", theirs.Instead):
		problems.Add("text", models.Msg("uptake.error.same_words"))
	}
	return ours, problems.Err()
}

// wordsDigest is a hash that ignores how white space was typed.
func wordsDigest(text, instead string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", strings.Fields(text), strings.Fields(instead)))
	return hex.EncodeToString(sum[:])
}

// SourceOf is where a description was taken up from, or nil, with the position that the given wording of it takes:
// short of a dispute, to keep the words is to accept, and to change them is to vary.
func SourceOf(tx *database.Tx, description models.ID, text, instead string) (*models.Source, error) {
	provenance, err := database.One[models.Provenance](tx.Where("description_id = ?", description))
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	source := provenance.Source
	if source.Position != models.PositionDisputed {
		source.Position = models.PositionVaried
		if wordsDigest(text, instead) == provenance.Words {
			source.Position = models.PositionAccepted
		}
	}
	return &source, nil
}

// Source is where a description that the actor may see was taken up from, or nil.
func (s *Service) Source(ctx context.Context, actor models.Actor, id models.ID) (*models.Source, error) {
	tx := s.DB.Read(ctx)
	inForce := policies.Descriptions(tx, actor).Select("version_id").Where("id = ?", id)
	version, err := database.One[models.DescriptionVersion](tx.Select("text", "instead").Where("id = (?)", inForce))
	if err != nil {
		return nil, err
	}
	return SourceOf(tx, id, version.Text, version.Instead)
}
