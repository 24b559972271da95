// Package descriptions keeps the community's reusable statements of harmful behaviour, version by version.
package descriptions

import (
	"context"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Service writes and reads descriptions.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Policy *policies.Policy
	// Dependents are told when words are withdrawn.
	Dependents []Dependent
}

// Version is one wording of a description.
type Version struct {
	Number int `json:"version"`
	models.DescriptionContent
	Standing   models.Standing `json:"standing"`
	AcceptedAt *time.Time      `json:"accepted_at,omitempty"`
	WrittenAt  time.Time       `json:"written_at"`
}

// Description is the version in force, as one member may see it.
type Description struct {
	ID  models.ID `json:"id"`
	URL string    `json:"url"`
	Version
	models.Byline
	Credit    bool        `json:"credit,omitempty" doc:"Its author has asked to be named outside the instance."`
	Pending   *Version    `json:"pending,omitempty" doc:"A newer version that has not been accepted."`
	Reports   []models.ID `json:"reports" doc:"The linked reports that the caller may see."`
	Dissents  int         `json:"dissent_count"`
	Finding   models.ID   `json:"finding,omitempty" doc:"Its finding, while it is published."`
	Hidden    bool        `json:"hidden,omitempty" doc:"A moderator hid it, and only its author sees it."`
	Withdrawn bool        `json:"withdrawn,omitempty" doc:"Its author took it back, and only its dissent remains."`
	CreatedAt time.Time   `json:"created_at"`
	// OutOfView marks the place of one that a moderator has taken from this reader. Only GetOrMarker gives it.
	OutOfView bool `json:"-"`
}

// OnlyDissent reports whether its words are gone, and it only marks the place of its dissent.
func (d Description) OnlyDissent() bool { return d.Withdrawn || d.OutOfView }

// Filter narrows a list of descriptions.
type Filter struct {
	Standing models.Standing `query:"standing"`
	Report   models.ID       `query:"report" doc:"Only those linked to this report."`
	Mine     bool            `query:"mine"`
}

// Abilities is what the charter lets one member do, so that a page offers only what will work.
type Abilities struct{ Write, Edit, Dissent, Propose bool }

// Abilities is what the actor may do with a description or, with no id, in general.
func (s *Service) Abilities(ctx context.Context, actor models.Actor, id models.ID) (Abilities, error) {
	tx := s.DB.Read(ctx)
	if id == "" {
		return s.abilities(tx, actor, ""), nil
	}
	description, err := Find(tx, actor, id)
	if err != nil {
		return Abilities{}, err
	}
	return s.abilities(tx, actor, description.AuthorID), nil
}

func (s *Service) abilities(tx *database.Tx, actor models.Actor, author models.ID) Abilities {
	allows := func(action charter.Action) bool {
		return s.Policy.Allows(tx, actor, action, policies.Subject{Author: author})
	}
	return Abilities{
		Write: allows(charter.WriteDescription), Edit: allows(charter.EditDescription),
		Dissent: allows(charter.Dissent), Propose: allows(charter.Propose),
	}
}

// Get is one description.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Description, error) {
	description, err := s.GetOrMarker(ctx, actor, id)
	if description.OutOfView {
		return Description{}, models.NotFound()
	}
	return description, err
}

// GetOrMarker is Get for a page of dissent, which no act on the description hides.
func (s *Service) GetOrMarker(ctx context.Context, actor models.Actor, id models.ID) (Description, error) {
	tx := s.DB.Read(ctx)
	description, err := database.One[models.Description](policies.DescriptionPlaces(tx, actor).Where("descriptions.id = ?", id))
	if err != nil {
		return Description{}, err
	}
	view, err := s.view(tx, actor, description)
	if !policies.Readable(description.Moderation, description.Authorship, actor) {
		view = Description{ID: id, URL: view.URL, Version: Version{Number: view.Number}, Dissents: view.Dissents, OutOfView: true}
	}
	return view, err
}

// List is the descriptions that the actor may see, newest first.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Description], error) {
	tx := s.DB.Read(ctx)
	query := policies.Descriptions(tx, actor)
	if filter.Report != "" {
		query = linkedTo(tx, actor, filter.Report)
	}
	if filter.Standing != "" {
		query = query.Where("descriptions.version_id IN (SELECT id FROM description_versions WHERE standing = ?)", filter.Standing)
	}
	if filter.Mine {
		query = query.Where("descriptions.author_id = ?", actor.ID)
	}
	order := database.Order[models.Description]{
		Table: "descriptions", Key: func(d models.Description) (time.Time, models.ID) { return d.CreatedAt, d.ID },
	}
	return database.List(query, order, paging, func(rows []models.Description) ([]Description, error) { return s.Views(tx, actor, rows) })
}

// Versions is a description's history, oldest first, with only the labels that each version gave itself.
func (s *Service) Versions(ctx context.Context, actor models.Actor, id models.ID) ([]Version, error) {
	tx := s.DB.Read(ctx)
	if err := Require(tx, actor, id); err != nil {
		return nil, err
	}
	versions, err := database.All[models.DescriptionVersion](tx.Where("description_id = ? AND NOT withdrawn", id).Order("number"))
	return lists.Map(versions, func(v models.DescriptionVersion) Version { return viewVersion(v, nil) }), err
}

// Require is models.NotFound unless the actor may see the description.
func Require(tx *database.Tx, actor models.Actor, id models.ID) error {
	return database.Require(policies.Descriptions(tx, actor).Where("descriptions.id = ?", id))
}

// Find is the record of a description that the actor may see.
func Find(tx *database.Tx, actor models.Actor, id models.ID) (models.Description, error) {
	return database.One[models.Description](policies.Descriptions(tx, actor).Where("descriptions.id = ?", id))
}

// RequirePlace is Require for reading dissent, which outlasts a withdrawn or hidden description.
func RequirePlace(tx *database.Tx, actor models.Actor, id models.ID) error {
	return database.Require(policies.DescriptionPlaces(tx, actor).Where("descriptions.id = ?", id))
}

// FindVersion is the record of a version, unless it was withdrawn. The caller has found its description first.
func FindVersion(tx *database.Tx, id models.ID) (models.DescriptionVersion, error) {
	return database.One[models.DescriptionVersion](tx.Where("id = ? AND NOT withdrawn", id))
}

// VersionToPublish is the SQL for the version of a row of descriptions that a vote to publish is about: the one in force
// or, once that is retired, the latest, which a minority may have taken up.
const VersionToPublish = `CASE WHEN EXISTS (SELECT 1 FROM description_versions WHERE id = descriptions.version_id AND standing = 'retired')
	THEN descriptions.latest_version_id ELSE descriptions.version_id END`

// FindVersionToPublish is the record that VersionToPublish names.
func FindVersionToPublish(tx *database.Tx, description models.ID) (models.DescriptionVersion, error) {
	return database.One[models.DescriptionVersion](tx.Where("id = (SELECT "+VersionToPublish+" FROM descriptions WHERE descriptions.id = ?)", description))
}

// Numbered is the version of a description that a member names, or the one in force for number zero.
func Numbered(tx *database.Tx, description models.Description, number int) (models.DescriptionVersion, error) {
	if number == 0 {
		return FindVersion(tx, description.VersionID)
	}
	version, err := database.One[models.DescriptionVersion](
		tx.Where("description_id = ? AND CAST(number AS BIGINT) = ? AND NOT withdrawn", description.ID, number))
	return version, models.IfNotFound(err, models.Invalid("version", models.Msg("description.error.version")))
}
