package moderation

import (
	"math/rand/v2"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// presentWithin is how lately someone must have come to be drawn first. A jury of absentees would reverse every act.
const presentWithin = 30 * 24 * time.Hour

func (s *Service) seatJury(tx *database.Tx, act *models.ModerationAct, appellant models.ID) error {
	drawn, err := s.drawJury(tx, act.TargetID, act.ModeratorID, act.MemberID, appellant)
	if err != nil {
		return err
	}
	if len(drawn) == 0 {
		return s.endAppeal(tx, act, models.AppealUndecided)
	}
	seats := lists.Map(drawn, func(member models.ID) models.Juror { return models.Juror{ActID: act.ID, MemberID: member} })
	if err := database.CreateAll(tx, seats); err != nil {
		return err
	}
	return notifyJurors(tx, drawn)
}

// notifyJurors leads to the list and not to the case, so that the notice is no lasting record of who judged what.
func notifyJurors(tx *database.Tx, jurors []models.ID) error {
	return notify.Send(tx, models.NoticeJuryDuty, "/appeals", jurors...)
}

// drawJury leaves out the parties, and all whose complaints were about the target or led to an act on it.
// It includes suspended members, or a moderator could choose the jury by suspending everyone else.
func (s *Service) drawJury(tx *database.Tx, target models.ID, parties ...models.ID) ([]models.ID, error) {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return nil, err
	}
	complainants, err := database.Column[models.ID](tx.Model(&models.Complaint{}).
		Where("target_id = ? OR act_id IN (SELECT id FROM moderation_acts WHERE target_id = ?)", target, target), "complainant_id")
	if err != nil {
		return nil, err
	}
	electorate, err := policies.Electorate(tx)
	if err != nil {
		return nil, err
	}
	members, err := database.All[models.Member](electorate.Select("id", "active_on"))
	uninvolved := slices.DeleteFunc(members, func(m models.Member) bool {
		return slices.Contains(parties, m.ID) || slices.Contains(complainants, m.ID)
	})
	return draw(uninvolved, rules.Moderation.JurySize, tx.Now), err
}

// draw picks by lot among those who are present, and fills any seats that are left from the rest.
func draw(candidates []models.Member, seats int, now time.Time) []models.ID {
	var present, absent []models.ID
	for _, i := range rand.Perm(len(candidates)) { //nolint:gosec // The global source is ChaCha8, seeded by the system.
		if candidate := candidates[i]; now.Sub(candidate.ActiveOn) < presentWithin {
			present = append(present, candidate.ID)
		} else {
			absent = append(absent, candidate.ID)
		}
	}
	return slices.Concat(present, absent)[:min(seats, len(candidates))]
}

// decide needs a majority of the seats. A jury that has all spoken and is evenly split finds for the appellant,
// or for the person complained of.
func decide(verdicts []models.Verdict) models.AppealState {
	count := map[models.Verdict]int{}
	for _, verdict := range verdicts {
		count[verdict]++
	}
	switch {
	case 2*count[models.VerdictUphold] > len(verdicts):
		return models.AppealUpheld
	case 2*(count[models.VerdictOverturn]+count[models.VerdictDismiss]) > len(verdicts), count[""] == 0:
		return models.AppealOverturned
	}
	return models.AppealPending
}

// dismissJury ends a pending appeal, and destroys the record of who judged it.
func dismissJury(tx *database.Tx, act models.ID, outcome models.AppealState) error {
	if err := database.Affected(pendingAppeals(tx).Where("act_id = ?", act).Update("state", outcome)); err != nil {
		return err
	}
	return appealJury(tx, act).Delete(&models.Juror{}).Error
}

// VerdictsOwed selects the seats on juries from which the actor has yet to speak.
func VerdictsOwed(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.Juror{}).Where("member_id = ? AND verdict = ''", actor.ID)
}

func pendingAppeals(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Appeal{}).Where("appeals.state = ?", models.AppealPending)
}

func appealJury(tx *database.Tx, act models.ID) *gorm.DB {
	return tx.Model(&models.Juror{}).Where("act_id = ?", act)
}
