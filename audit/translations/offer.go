package translations

import (
	"context"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

const (
	// maxPerVersion bounds a ballot's page, and maxPerMember keeps one member from filling it.
	maxPerVersion = 50
	maxPerMember  = 5
	maxTagLength  = 35
)

// Offer is a translation as its author gives it.
type Offer struct {
	Version  int    `json:"version" minimum:"1" doc:"The version that was translated."`
	Language string `json:"language" doc:"A BCP 47 tag, such as ar or pt-BR."`
	Words
	Anonymous bool `json:"anonymous,omitempty"`
}

func (o *Offer) check() error {
	var problems models.Problems
	if o.Version < 1 {
		problems.Add("version", models.Msg("description.error.version"))
	}
	if tag, err := i18n.ParseTag(o.Language); err != nil || len(o.Language) > maxTagLength {
		problems.Add("language", models.Msg("translation.error.language"))
	} else {
		o.Language = tag.String()
	}
	o.Title = problems.Required("title", o.Title, models.MaxTitle)
	o.Text = problems.Required("text", o.Text, models.MaxText)
	o.Instead = problems.Optional("instead", o.Instead, models.MaxText)
	return problems.Err()
}

// Offer shows a translation to members, in place of the actor's earlier one of that version in that language.
// Whoever may write descriptions may translate them.
func (s *Service) Offer(ctx context.Context, actor models.Actor, description models.ID, offer Offer) (Translation, error) {
	if err := offer.check(); err != nil {
		return Translation{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Translation, error) {
		if _, err := s.Policy.Authorize(tx, actor, charter.WriteDescription, policies.Subject{}); err != nil {
			return Translation{}, err
		}
		version, err := findVersion(tx, actor, description, offer.Version)
		if err != nil {
			return Translation{}, err
		}
		if version.Instead != "" && offer.Instead == "" {
			return Translation{}, models.Invalid("instead", models.Msg("error.required"))
		}
		row, err := placeFor(tx, actor, version, offer)
		if err != nil {
			return Translation{}, err
		}
		if err := checkSeen(tx, row.ID); err != nil {
			return Translation{}, err
		}
		if row.Authorship, err = policies.Sign(actor, offer.Anonymous, false); err != nil {
			return Translation{}, err
		}
		row.Title, row.Text, row.Instead = offer.Title, offer.Text, offer.Instead
		if err := tx.Save(&row).Error; err != nil {
			return Translation{}, err
		}
		return database.Only(s.views(tx, actor, version.Number, []models.Translation{row}))
	})
}

// checkSeen refuses to replace words that the form did not show. A translation that is new has none.
func checkSeen(tx *database.Tx, id models.ID) error {
	return models.CheckSeenView(tx.Context(), func() (Words, error) {
		row, err := database.One[models.Translation](tx.Where("id = ?", id))
		return Words{row.Title, row.Text, row.Instead}, models.IfNotFound(err, nil)
	})
}

// placeFor is the record that an offer replaces, or a new one if there is room.
func placeFor(tx *database.Tx, actor models.Actor, version models.DescriptionVersion, offer Offer) (models.Translation, error) {
	others, err := database.All[models.Translation](tx.Omit("title", "text", "instead").Where("version_id = ?", version.ID))
	if err != nil {
		return models.Translation{}, err
	}
	own, shown := 0, 0
	for _, row := range others {
		if row.By(actor) && row.Language == offer.Language {
			return row, mayReplace(row, offer)
		}
		if row.By(actor) {
			own++
		}
		if row.Moderation == models.ModerationVisible {
			shown++
		}
	}
	if own >= maxPerMember || shown >= maxPerVersion {
		return models.Translation{}, models.Conflict(models.Msg("translation.error.full").Int("all", maxPerVersion).Int("each", maxPerMember))
	}
	return models.Translation{
		ID: models.NewID(), DescriptionID: version.DescriptionID, VersionID: version.ID, Language: offer.Language, Moderation: models.ModerationVisible,
	}, nil
}

func mayReplace(row models.Translation, offer Offer) error {
	switch {
	case row.Moderation != models.ModerationVisible:
		return models.Conflict(models.Msg("translation.error.moderated"))
	case row.Anonymous != offer.Anonymous:
		// Either way, a name would come to stand in the same place as anonymous words.
		return models.Invalid("anonymous", models.Msg("translation.error.byline"))
	}
	return nil
}

// Withdraw deletes the actor's own translation. It needs no membership: someone who was removed can still take their words back.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		own := policies.Unmoderated(tx.Where("id = ? AND author_id = ?", id, actor.ID), "translations", actor)
		return database.Affected(own.Delete(&models.Translation{}))
	})
}
