package stances

import (
	"cmp"
	"context"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Wording is a variant as its author offers it.
type Wording struct {
	Wording   string `json:"wording"`
	Anonymous bool   `json:"anonymous,omitempty"`
}

// Variant is another wording of a description, as one member may see it. Nobody is told who adopted it, nor how many.
type Variant struct {
	ID          models.ID `json:"id"`
	URL         string    `json:"url"`
	Description models.ID `json:"description"`
	Version     int       `json:"version" doc:"The version that it rewords."`
	Original    string    `json:"original" doc:"That version's words."`
	Wording     string    `json:"wording"`
	models.Byline
	Hidden    bool      `json:"hidden,omitempty" doc:"A moderator hid it, and only its author sees it."`
	CreatedAt time.Time `json:"created_at"`
}

// Variants is the wordings that members have offered for a description, oldest first.
func (s *Service) Variants(ctx context.Context, actor models.Actor, description models.ID, paging models.Paging) (models.Page[Variant], error) {
	tx := s.DB.Read(ctx)
	if err := descriptions.Require(tx, actor, description); err != nil {
		return models.Page[Variant]{}, err
	}
	order := database.Order[models.Variant]{
		Table: "variants", OldestFirst: true, Key: func(v models.Variant) (time.Time, models.ID) { return v.CreatedAt, v.ID },
	}
	return database.List(policies.Variants(tx, actor).Where("variants.description_id = ?", description), order, paging,
		func(rows []models.Variant) ([]Variant, error) { return s.variantViews(tx, actor, rows) })
}

// Offer shows a wording to members, as a step of another transaction. It replaces the actor's earlier variant of
// that description; those who adopted that one keep their copies.
func (s *Service) Offer(tx *database.Tx, actor models.Actor, version models.DescriptionVersion, offered Wording) (Variant, error) {
	if _, err := s.Policy.Authorize(tx, actor, charter.Dissent, policies.Subject{}); err != nil {
		return Variant{}, err
	}
	row, err := database.One[models.Variant](tx.Where("author_id = ? AND description_id = ?", actor.ID, version.DescriptionID))
	switch {
	case models.IsKind(err, models.KindNotFound):
		row = models.Variant{ID: models.NewID(), DescriptionID: version.DescriptionID, Moderation: models.ModerationVisible}
	case err != nil:
		return Variant{}, err
	case row.Moderation != models.ModerationVisible:
		return Variant{}, models.Conflict(models.Msg("variant.error.moderated"))
	case row.Anonymous && !offered.Anonymous:
		// Signing it now would name the author of what members have already read as anonymous.
		return Variant{}, models.Invalid("anonymous", models.Msg("variant.error.was_anonymous"))
	case !row.Anonymous && offered.Anonymous:
		// The new words would stand in the very place that carried the author's name.
		return Variant{}, models.Invalid("anonymous", models.Msg("variant.error.was_signed"))
	}
	if row.Authorship, err = policies.Sign(actor, offered.Anonymous, false); err != nil {
		return Variant{}, err
	}
	row.VersionID, row.Wording = version.ID, offered.Wording
	if err := cmp.Or(tx.Save(&row).Error, markSame(tx, row)); err != nil {
		return Variant{}, err
	}
	return database.Only(s.variantViews(tx, actor, []models.Variant{row}))
}

// WithdrawVariant destroys the actor's own variant. Those who adopted it keep their copies.
func (s *Service) WithdrawVariant(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := policies.RequireAccount(actor); err != nil {
			return err
		}
		// A quarantined one stays, or its copies would come back into view.
		own := policies.Unmoderated(tx.Where("id = ? AND author_id = ?", id, actor.ID), "variants", actor)
		if err := database.Affected(own.Delete(&models.Variant{})); !models.IsKind(err, models.KindNotFound) {
			return err
		}
		if _, err := database.One[models.Variant](policies.Variants(tx, actor).Where("variants.id = ?", id)); err != nil {
			return err
		}
		return models.Forbidden(models.Msg("variant.error.not_yours"))
	})
}

func (s *Service) variantViews(tx *database.Tx, actor models.Actor, rows []models.Variant) ([]Variant, error) {
	ids := lists.Map(rows, func(v models.Variant) models.ID { return v.VersionID })
	versions, err := database.Keyed(tx.Where("id IN ?", ids), func(v models.DescriptionVersion) models.ID { return v.ID })
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(row models.Variant) Variant {
		version := versions[row.VersionID]
		return Variant{
			ID: row.ID, URL: s.Site.URL(models.VariantPath(row.DescriptionID, row.ID)), Description: row.DescriptionID,
			Version: version.Number, Original: version.Wording(), Wording: row.Wording, Byline: bylines.Of(row.Authorship),
			Hidden: row.Moderation == models.ModerationHidden, CreatedAt: row.CreatedAt,
		}
	}), err
}
