package stances

import (
	"cmp"
	"context"

	"gorm.io/gorm"

	"auditorium/audit/descriptions"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Answer is a stance as a member gives it. It replaces the one before.
type Answer struct {
	Kind        models.StanceKind `json:"stance" doc:"adopt, reject or modify."`
	Wording     string            `json:"wording,omitempty" doc:"With modify: your own words."`
	Variant     models.ID         `json:"variant,omitempty" doc:"With modify: copy this variant's words instead."`
	Backing     bool              `json:"backing,omitempty" doc:"With adopt: this must be heard, even if most disagree."`
	Version     int               `json:"version,omitempty" doc:"The version that you read; the one in force if left out."`
	Offer       bool              `json:"offer,omitempty" doc:"With modify: also show your wording to members, as a variant."`
	KeepBacking bool              `json:"keep_backing,omitempty" doc:"Answer 409 if this stance would take back your backing."`
	Anonymous   bool              `json:"anonymous,omitempty" doc:"With offer: leave your handle off the variant."`
}

// Adoption is the result of adopting all that the community has accepted.
type Adoption struct {
	Adopted int `json:"adopted" doc:"How many stances were added."`
}

// Take sets the actor's stance, copying the words that they agree to.
func (s *Service) Take(ctx context.Context, actor models.Actor, description models.ID, answer Answer) (Stance, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Stance, error) {
		backed, err := holdsBacking(tx, actor, description)
		if err != nil {
			return Stance{}, err
		}
		if backed && !answer.Backing && answer.KeepBacking {
			return Stance{}, models.Conflict(models.Msg("backing.error.would_drop"))
		}
		if err := s.take(tx, actor, description, answer); err != nil {
			return Stance{}, err
		}
		stance, err := s.get(tx, actor, description)
		stance.BackingDropped = backed && !answer.Backing
		return stance, err
	})
}

// AdoptAccepted adopts each accepted description that the actor has not answered. Their own answers stay as they are.
func (s *Service) AdoptAccepted(ctx context.Context, actor models.Actor) (Adoption, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Adoption, error) {
		if err := policies.RequireMember(actor); err != nil {
			return Adoption{}, err
		}
		ids, err := database.Column[models.ID](policies.Descriptions(tx, actor).
			Where("descriptions.version_id IN (SELECT id FROM description_versions WHERE standing = ?)", models.StandingAccepted).
			Where("descriptions.id NOT IN (SELECT description_id FROM stances WHERE member_id = ?)", actor.ID), "id")
		if err != nil {
			return Adoption{}, err
		}
		for _, id := range ids {
			if err := s.take(tx, actor, id, Answer{Kind: models.StanceAdopt}); err != nil {
				return Adoption{}, err
			}
		}
		return Adoption{Adopted: len(ids)}, nil
	})
}

// Clear takes back the actor's stance, and its backing. It needs no membership, nor sight of the description.
func (s *Service) Clear(ctx context.Context, actor models.Actor, description models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := policies.RequireAccount(actor); err != nil {
			return err
		}
		row, err := findEvenIfModerated(tx, actor, description)
		if err != nil {
			return err
		}
		if row.ID == "" {
			return descriptions.Require(tx, actor, description)
		}
		if err := tx.Delete(&row).Error; err != nil {
			return err
		}
		row.Kind, row.Wording, row.VariantID, row.SameAs = models.StanceNone, "", "", ""
		return s.applyChange(tx, row, models.DescriptionVersion{}, false)
	})
}

func (s *Service) take(tx *database.Tx, actor models.Actor, id models.ID, answer Answer) error {
	if err := policies.RequireMember(actor); err != nil {
		return err
	}
	description, err := descriptions.Find(tx, actor, id)
	if err != nil {
		return err
	}
	version, err := descriptions.Numbered(tx, description, answer.Version)
	if err != nil {
		return err
	}
	if answer, err = checkAnswer(tx, actor, id, answer); err != nil {
		return err
	}
	if answer.Offer {
		if _, err := s.Offer(tx, actor, version, Wording{Wording: answer.Wording, Anonymous: answer.Anonymous}); err != nil {
			return err
		}
	}
	before, err := findEvenIfModerated(tx, actor, id)
	if err := cmp.Or(err, models.CheckSeen(tx.Context(), OwnWording(before.Wording))); err != nil {
		return err
	}
	backed, err := holdsBacking(tx, actor, id)
	if err != nil {
		return err
	}
	row := before
	row.ID, row.MemberID, row.DescriptionID, row.VersionID = cmp.Or(row.ID, models.NewID()), actor.ID, id, version.ID
	row.Kind, row.Wording, row.VariantID = answer.Kind, answer.Wording, answer.Variant
	row.Title, row.Text, row.Instead = version.Title, version.Text, version.Instead
	if row.SameAs, err = variantSaying(tx, id, row.Wording); err != nil {
		return err
	}
	if row == before && backed == answer.Backing {
		return nil
	}
	if err := tx.Save(&row).Error; err != nil {
		return err
	}
	return s.applyChange(tx, row, version, answer.Backing)
}

func holdsBacking(tx *database.Tx, actor models.Actor, description models.ID) (bool, error) {
	return database.Exists(descriptions.Held(tx, actor.ID).Where("description_id = ?", description))
}

// checkAnswer checks an answer, and fills its wording from the variant that it names.
func checkAnswer(tx *database.Tx, actor models.Actor, description models.ID, answer Answer) (Answer, error) {
	if answer.Variant != "" && answer.Kind != models.StanceReject {
		variant, err := database.One[models.Variant](policies.Variants(tx, actor).Where("id = ? AND description_id = ?", answer.Variant, description))
		if err != nil {
			return answer, models.IfNotFound(err, models.Invalid("variant", models.Msg("stance.error.no_variant")))
		}
		if answer.Kind == models.StanceAdopt {
			answer.Kind = models.StanceModify
		}
		answer.Wording, answer.Offer = variant.Wording, false
	}
	var p models.Problems
	models.OneOf(&p, "stance", answer.Kind, models.StanceKinds())
	if answer.Kind == models.StanceModify {
		answer.Wording = p.Required("wording", answer.Wording, models.MaxText)
	} else if answer.Wording != "" || answer.Offer || answer.Variant != "" {
		p.Add("wording", models.Msg("stance.error.wording_needs_modify"))
	}
	if answer.Backing && answer.Kind != models.StanceAdopt {
		p.Add("backing", models.Msg("stance.error.backing_needs_adopt"))
	}
	return answer, p.Err()
}

// applyChange places or lifts the backing that goes with a changed stance, and adds the change to the member's history.
func (s *Service) applyChange(tx *database.Tx, row models.Stance, version models.DescriptionVersion, backing bool) (err error) {
	if backing {
		err = s.Descriptions.Back(tx, row.MemberID, version)
	} else {
		err = s.Descriptions.Unback(tx, row.MemberID, row.DescriptionID)
	}
	if err != nil {
		return err
	}
	return tx.Create(&models.StanceChange{
		ID: models.NewID(), MemberID: row.MemberID, DescriptionID: row.DescriptionID, VersionID: row.VersionID,
		VariantID: row.VariantID, Kind: row.Kind, Wording: row.Wording, SameAs: row.SameAs, Backing: backing,
	}).Error
}

// findEvenIfModerated is the actor's row whatever moderators have done, or the zero Stance.
func findEvenIfModerated(tx *database.Tx, actor models.Actor, description models.ID) (models.Stance, error) {
	own := func() *gorm.DB { return tx.Where("member_id = ? AND description_id = ?", actor.ID, description) }
	row, err := database.One[models.Stance](own())
	if models.IsKind(err, models.KindLocked) && actor.Lock != models.LockShut { // After a fresh start. The wording stays in their history.
		row, err = database.One[models.Stance](own().Omit("wording"))
	}
	return row, models.IfNotFound(err, nil)
}
