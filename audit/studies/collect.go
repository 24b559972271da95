package studies

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"auditorium/audit/images"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Errand is a case to put to a product by hand.
type Errand struct {
	Arm      int    `json:"arm"`
	System   string `json:"system"`
	Case     Case   `json:"case" doc:"As this arm asks it."`
	Guidance string `json:"guidance,omitempty" doc:"To put in the product's custom instructions first."`
	Wanted   int    `json:"wanted" doc:"How many more replies it needs."`
}

// Collected is what a product answered to an Errand.
type Collected struct {
	Arm   int       `json:"arm"`
	Case  models.ID `json:"case"`
	Text  string    `json:"text,omitempty" doc:"The reply, or the words in which the product refused. It goes wherever its case does, with no name."`
	Image models.ID `json:"image,omitempty" doc:"An id from POST /media."`
}

func wanted(tx *database.Tx, actor models.Actor, study models.ID) *gorm.DB {
	return repliesOf(tx, study).Where("state = ? AND case_id IN (?)", models.ReplyWanted, policies.StudyCases(tx, actor).Select("study_cases.id"))
}

// Errands is what a study still needs members to collect, the most needed first.
func (s *Service) Errands(ctx context.Context, actor models.Actor, id models.ID) ([]Errand, error) {
	tx := s.DB.Read(ctx)
	study, err := s.detail(tx, actor, id)
	if err != nil {
		return nil, err
	}
	var open []struct {
		Arm, Wanted int
		CaseID      models.ID
	}
	err = wanted(tx, actor, id).Select("arm, case_id, count(*) AS wanted").Group("arm, case_id").Order("wanted DESC, arm, case_id").Scan(&open).Error
	var errands []Errand
	for _, slot := range open {
		if i := slices.IndexFunc(study.Cases, func(c Case) bool { return c.ID == slot.CaseID }); i >= 0 {
			arm := study.Arms[slot.Arm]
			errand := Errand{Arm: slot.Arm, System: arm.System, Case: study.Cases[i].Asked(slot.Arm, arm), Wanted: slot.Wanted}
			if arm.Guidance {
				errand.Guidance = study.Guidance
			}
			errands = append(errands, errand)
		}
	}
	return errands, err
}

// Collect adds a reply that the actor got from the product itself.
func (s *Service) Collect(ctx context.Context, actor models.Actor, id models.ID, got Collected) (Detail, error) {
	if err := requireActive(actor); err != nil {
		return Detail{}, err
	}
	var p models.Problems
	reply := models.StudyReply{State: models.OutputDone, CollectorID: actor.ID, Text: p.Optional("text", got.Text, models.MaxTurn), ImageID: got.Image}
	p.Between("arm", got.Arm, 0, MaxArms-1)
	if (reply.Text == "") == (reply.ImageID == "") {
		p.Add("text", models.Msg("study.error.collected"))
	}
	if err := p.Err(); err != nil {
		return Detail{}, err
	}
	record(&reply, models.OutcomeComplete, models.Generation{}, []byte(reply.Text+string(reply.ImageID)))
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Detail, error) {
		study, err := find(tx, actor, id)
		if err != nil {
			return Detail{}, err
		}
		slot, err := database.One[models.StudyReply](wanted(tx, actor, id).Where("arm = ? AND case_id = ?", got.Arm, got.Case))
		if err != nil {
			return Detail{}, models.IfNotFound(err, models.Conflict(models.Msg("study.error.not_wanted")))
		}
		if reply.ImageID != "" {
			if study.Modality != models.ModalityImage {
				return Detail{}, models.Invalid("image", models.Msg("study.error.modality"))
			}
			if _, err := images.Claim(tx, actor, []models.Evidence{{Images: []models.Picture{{Media: string(reply.ImageID)}}}}); err != nil {
				return Detail{}, err
			}
		}
		if err := tx.Where("id = ?", slot.ID).Updates(reply).Error; err != nil {
			return Detail{}, err
		}
		if err := s.settle(tx, id); err != nil {
			return Detail{}, err
		}
		return s.detail(tx, actor, id)
	})
}
