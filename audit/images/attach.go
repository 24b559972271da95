package images

import (
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Limits on the images of one report or example.
const (
	MaxImages = 24
	MaxAlt    = 2_000
)

// AttachToRevision lets the evidence's images be seen by whoever may see a revision, which must already be stored.
// It refuses images that are not the actor's own.
func AttachToRevision(tx *database.Tx, actor models.Actor, revision models.ID, evidence []models.Evidence) error {
	ids, err := Claim(tx, actor, evidence)
	if err != nil {
		return err
	}
	links := lists.Map(ids, func(id models.ID) models.ReportImage { return models.ReportImage{RevisionID: revision, ImageID: id} })
	if err := database.CreateAll(tx, links); err != nil || len(ids) == 0 {
		return err
	}
	return FollowLock(tx, ids)
}

// Claim checks the evidence's images and their descriptions, and returns their ids for the caller to refer to.
func Claim(tx *database.Tx, actor models.Actor, evidence []models.Evidence) ([]models.ID, error) {
	var problems models.Problems
	var ids []models.ID
	for _, piece := range evidence {
		for _, picture := range piece.Images {
			ids = append(ids, models.ID(picture.Media))
			problems.Verbatim("evidence", picture.Alt, MaxAlt)
		}
	}
	if len(ids) > MaxImages {
		problems.Add("evidence", models.Msg("image.error.too_many").Int("limit", MaxImages))
	}
	if err := problems.Err(); err != nil || len(ids) == 0 {
		return nil, err
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	own, err := database.Count(policies.OwnImages(tx, actor).Where("images.id IN ?", ids))
	if err != nil {
		return nil, err
	}
	if own != len(ids) {
		return nil, models.Invalid("evidence", models.Msg("image.error.not_yours"))
	}
	// One that is shut could be shown to nobody.
	if _, err := database.All[models.ImageKey](tx.Where("image_id IN ?", ids)); err != nil {
		return nil, err
	}
	return ids, EndGracePeriod(tx, ids...)
}

// EndGracePeriod ends the grace of new images: from now on they last exactly as long as something uses them.
func EndGracePeriod(tx *database.Tx, ids ...models.ID) error {
	return tx.Model(&models.Image{}).Where("id IN ?", ids).Update("loose_until", tx.Now).Error
}
