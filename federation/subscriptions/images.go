package subscriptions

import (
	"context"
	"net/url"

	"gorm.io/gorm"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/markup"
	"auditorium/internal/media"
	"auditorium/models"
	"auditorium/policies"
)

// CopyPrefix starts the media id of a copy, which is served beside members' images.
const CopyPrefix = "copy-"

const (
	maxPerFinding = 100
	maxAlt        = 1500
)

// ImageCopier copies the evidence images of received findings, where a moderator has asked for that.
// A reader's browser is never sent to another server for an image. Without a copy, a picture is left out.
type ImageCopier struct {
	DB       *database.DB
	Jobs     *jobs.Queue
	Findings *findings.Service
	// Client has room for an image.
	Client  *actors.Client
	Store   media.Store
	Cleaner *media.Cleaner
}

// takePictures removes the pictures from content that has just arrived, and returns them.
func takePictures(content findings.Content, post string) []models.RemotePicture {
	var taken []models.RemotePicture
	piece := 0
	for evidence := range content.Evidence() {
		for _, picture := range evidence.Images {
			if source := vocab.CleanIRI(vocab.Origin(post) + models.MediaPath(models.ID(url.PathEscape(picture.Media)))); source != "" {
				taken = append(taken, models.RemotePicture{
					Source: source, Piece: piece, Place: len(taken), Alt: markup.Excerpt(picture.Alt, maxAlt), Flagged: picture.Flagged,
				})
			}
		}
		evidence.Images, piece = nil, piece+1
	}
	return taken[:min(len(taken), maxPerFinding)]
}

// record stores the pictures that a finding now has. Copies of those that it no longer has stop being served at once.
func (s *ImageCopier) record(tx *database.Tx, finding models.ID, pictures []models.RemotePicture) error {
	before, err := database.Keyed(tx.Where("finding_id = ?", finding), func(p models.RemotePicture) string { return p.Source })
	if err != nil || len(before)+len(pictures) == 0 {
		return err
	}
	// An update to a finding that is over must not bring the descriptions of its pictures back.
	if gone, err := database.Exists(tx.Model(&models.Finding{}).Where("id = ? AND "+findingOver, finding)); err != nil || gone {
		return err
	}
	if err := tx.Model(&models.RemotePicture{}).Where("finding_id = ?", finding).Updates(map[string]any{"finding_id": nil, "alt": ""}).Error; err != nil {
		return err
	}
	for _, picture := range pictures {
		picture.ID, picture.FindingID = models.NewID(), finding
		if same, known := before[picture.Source]; known {
			picture.ID, picture.Type = same.ID, same.Type
			delete(before, picture.Source)
		}
		if err := tx.Save(&picture).Error; err != nil {
			return err
		}
	}
	if err := s.illustrate(tx, finding); err != nil {
		return err
	}
	return s.Jobs.Enqueue(tx, models.CopyPictures{Finding: finding})
}

// wantedPictures selects the pictures of findings that stand, under a subscription whose images are on.
func wantedPictures(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.RemotePicture{}).Where("finding_id IN (?)",
		policies.Findings(tx).Select("findings.id").Where("remote_actor IN (SELECT actor FROM subscriptions WHERE images)"))
}

// illustrate puts into a finding's evidence exactly the copies that may be shown.
func (s *ImageCopier) illustrate(tx *database.Tx, finding models.ID) error {
	copies, err := database.All[models.RemotePicture](wantedPictures(tx).Where("finding_id = ? AND type <> ''", finding).Order("place"))
	if err != nil {
		return err
	}
	pieces := map[int][]models.Picture{}
	for _, c := range copies {
		pieces[c.Piece] = append(pieces[c.Piece], models.Picture{Media: CopyPrefix + string(c.ID), Alt: c.Alt, Flagged: c.Flagged})
	}
	return s.Findings.SetPictures(tx, finding, pieces)
}

// UncopiedImages counts the pictures of a received finding that have no copy here.
func UncopiedImages(tx *database.Tx, finding models.ID) (int, error) {
	return database.Count(tx.Model(&models.RemotePicture{}).Where("finding_id = ? AND type = ''", finding))
}

// Allow turns a subscription's images on or off.
func (s *ImageCopier) Allow(ctx context.Context, actor models.Actor, id models.ID, on bool) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		subscription, err := database.One[models.Subscription](tx.Where("id = ?", id))
		if err != nil || subscription.Images == on {
			return err
		}
		if err := tx.Model(&subscription).Update("images", on).Error; err != nil {
			return err
		}
		illustrated, err := database.Column[models.ID](tx.Model(&models.Finding{}).
			Where("remote_actor = ? AND id IN (SELECT finding_id FROM remote_pictures)", subscription.Actor), "id")
		if err != nil {
			return err
		}
		for _, finding := range illustrated {
			if err := s.Jobs.Enqueue(tx, models.CopyPictures{Finding: finding}); err != nil {
				return err
			}
		}
		entry := map[bool]models.EntryKind{true: models.EntryImagesOn, false: models.EntryImagesOff}[on]
		return ledger.Append(tx, entry, actor.ID, id, ledger.Details{"domain": policies.PeerDomain(subscription.Actor)})
	})
}
