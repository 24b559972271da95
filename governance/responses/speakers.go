package responses

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Speaker is someone whom the community has voted to show as speaking for a developer.
type Speaker struct {
	ID        models.ID `json:"id"`
	Name      string    `json:"name,omitempty" doc:"A fediverse handle or, for members' eyes, the handle of an account here."`
	LetterTo  string    `json:"letter_to,omitempty" doc:"In place of a name: they hold the link in a letter to this developer."`
	Developer string    `json:"developer"`
	Since     time.Time `json:"since"`
}

// Speakers lists everyone who is recognised.
func (s *Service) Speakers(ctx context.Context, actor models.Actor) ([]Speaker, error) {
	tx := s.DB.Read(ctx)
	rows, err := database.All[models.Speakership](tx.Order("developer, created_at"))
	if err != nil {
		return nil, err
	}
	account := func(row models.Speakership) models.Authorship { return models.Authorship{AuthorID: row.MemberID} }
	bylines, err := policies.LoadBylines(tx, actor, lists.Map(rows, account))
	return lists.Map(rows, func(row models.Speakership) Speaker {
		return Speaker{
			ID: row.ID, Name: cmp.Or(row.RemoteHandle, bylines.Of(account(row)).Author), LetterTo: row.LetterTo, Developer: row.Developer, Since: row.CreatedAt,
		}
	}), err
}

// Sender is whoever sent a response to a local finding, with the developer that they are now recognised for, if any.
// The id of a speakership finds its holder too, who may have withdrawn every response.
func Sender(tx *database.Tx, id models.ID) (models.Speakership, error) {
	if held, err := database.One[models.Speakership](tx.Where("id = ?", id)); !models.IsKind(err, models.KindNotFound) {
		return held, err
	}
	row, err := database.One[models.Response](tx.Where("id = ? AND NOT held AND (author_id IS NOT NULL OR remote_actor <> '' OR letter_id IS NOT NULL)", id).
		Where("finding_id IN (SELECT id FROM findings WHERE remote_iri = '')"))
	if err != nil {
		return models.Speakership{}, err
	}
	held, err := database.One[models.Speakership](speakershipOf(tx, row))
	if models.IsKind(err, models.KindNotFound) {
		return models.Speakership{MemberID: row.AuthorID, RemoteActor: row.RemoteActor, RemoteHandle: row.RemoteHandle, LetterReader: row.LetterReader}, nil
	}
	return held, err
}

// speakershipOf selects the speakership, if any, of a response's sender.
func speakershipOf(tx *database.Tx, row models.Response) *gorm.DB {
	return tx.Model(&models.Speakership{}).
		Where("member_id = ? OR remote_actor <> '' AND remote_actor = ? OR letter_id = ?", row.AuthorID, row.RemoteActor, row.LetterID)
}

// Appoint enacts the vote that a sender speaks for a developer or, with none named, for nobody.
func (s *Service) Appoint(tx *database.Tx, sender models.Speakership, developer string, proposal models.ID) error {
	sender.ID, sender.Developer, sender.ProposalID, sender.CreatedAt = cmp.Or(sender.ID, models.NewID()), developer, proposal, tx.Now
	var err error
	if developer == "" {
		err = tx.Delete(&sender).Error
	} else {
		err = tx.Save(&sender).Error
	}
	if err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{})
}
