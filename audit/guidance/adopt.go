package guidance

import (
	"context"

	"auditorium/audit/stances"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Agreement says which words a member agreed to.
type Agreement struct {
	Text string `json:"text,omitempty" doc:"The line as it was shown. If given, adopting is refused should the finding have changed since."`
}

// Reading says which version of a description a member agreed to.
type Reading struct {
	Version int `json:"version,omitempty" doc:"The one in force if left out."`
}

// AdoptDescription takes an adopt stance, and leaves any backing in place.
func (s *Service) AdoptDescription(ctx context.Context, actor models.Actor, id models.ID, read Reading) (Guidance, error) {
	before, err := s.Stances.Get(ctx, actor, id)
	if err = models.IfNotFound(err, nil); err != nil {
		return Guidance{}, err
	}
	if _, err := s.Stances.Take(ctx, actor, id, stances.Answer{Kind: models.StanceAdopt, Version: read.Version, Backing: before.Backing}); err != nil {
		return Guidance{}, err
	}
	return s.Get(ctx, actor)
}

// AdoptAccepted adopts each accepted description that the actor has not answered, and turns guidance on.
func (s *Service) AdoptAccepted(ctx context.Context, actor models.Actor) (Guidance, error) {
	if _, err := s.Stances.AdoptAccepted(ctx, actor); err != nil {
		return Guidance{}, err
	}
	return s.Change(ctx, actor, Patch{Enabled: new(true)})
}

// AdoptFinding copies a finding's words into the actor's guidance, in place of any earlier copy.
func (s *Service) AdoptFinding(ctx context.Context, actor models.Actor, id models.ID, agreed Agreement) (Guidance, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Guidance{}, err
	}
	advice, err := s.Findings.Advice(ctx, id)
	if err != nil {
		return Guidance{}, err
	}
	if text, _ := advise(advice); agreed.Text != "" && agreed.Text != text {
		return Guidance{}, models.Conflict(models.Msg("guidance.error.changed_again"))
	}
	return s.write(ctx, actor, func(tx *database.Tx) error {
		return tx.Save(&models.AdoptedFinding{MemberID: actor.ID, FindingID: id, Advice: advice, CreatedAt: tx.Now}).Error
	})
}

// DropFinding undoes AdoptFinding.
func (s *Service) DropFinding(ctx context.Context, actor models.Actor, id models.ID) (Guidance, error) {
	return s.write(ctx, actor, func(tx *database.Tx) error {
		if err := Unmute(tx, actor, id); err != nil {
			return err
		}
		return database.Affected(tx.Where("member_id = ? AND finding_id = ?", actor.ID, id).Delete(&models.AdoptedFinding{}))
	})
}

// findUpdates marks the adopted lines whose source would now read differently.
func (s *Service) findUpdates(tx *database.Tx, actor models.Actor, lines []Line) error {
	ruling := policies.Descriptions(tx, actor).Where("descriptions.id IN (?)", policies.Stances(tx, actor).Select("description_id")).Select("version_id")
	later, err := database.Keyed(tx.Where("id IN (?)", ruling).Where(`number > (SELECT copied.number FROM stances
			JOIN description_versions copied ON copied.id = stances.version_id
			WHERE stances.member_id = ? AND stances.description_id = description_versions.description_id)`, actor.ID),
		func(v models.DescriptionVersion) models.ID { return v.DescriptionID })
	if err != nil {
		return err
	}
	for i, line := range lines {
		update := Update{Text: line.Text}
		if version, edited := later[line.ID]; edited && line.Source == FromDescription {
			update.Version = version.Number
			update.Text, _ = advise(models.Advice{Title: version.Title, Text: version.Text, Instead: version.Instead})
		} else if line.Source == FromFinding {
			if advice, err := s.Findings.Advice(tx.Context(), line.ID); err == nil {
				update.Text, _ = advise(advice)
			} else if !models.IsKind(err, models.KindNotFound) {
				return err
			}
		}
		if update.Text != line.Text {
			lines[i].Update = &update
		}
	}
	return nil
}
