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
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	candidates, err := uninvolved(tx, *act, appellant)
	if err != nil {
		return err
	}
	drawn := draw(candidates, rules.Moderation.JurySize, tx.Now)
	if len(drawn) == 0 {
		return s.conclude(tx, act, models.AppealUndecided)
	}
	seats := lists.Map(drawn, func(member models.ID) models.Juror { return models.Juror{ActID: act.ID, MemberID: member} })
	if err := database.CreateAll(tx, seats); err != nil {
		return err
	}
	// The notice leads to the list and not to the act, so that it is no lasting record of who judged what.
	return notify.Send(tx, models.NoticeJuryDuty, "/appeals", drawn...)
}

// uninvolved includes suspended members, or a moderator could choose the jury by suspending everyone else.
func uninvolved(tx *database.Tx, act models.ModerationAct, appellant models.ID) ([]models.Member, error) {
	involved, err := database.Column[models.ID](tx.Model(&models.Complaint{}).Where("target_id = ?", act.TargetID), "complainant_id")
	if err != nil {
		return nil, err
	}
	involved = append(involved, act.ModeratorID, act.MemberID, appellant)
	electorate, err := policies.Electorate(tx)
	if err != nil {
		return nil, err
	}
	members, err := database.All[models.Member](electorate.Select("id", "active_on"))
	return slices.DeleteFunc(members, func(m models.Member) bool { return slices.Contains(involved, m.ID) }), err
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

// decide needs a majority of the seats. A jury that has all spoken and is evenly split finds for the appellant.
func decide(verdicts []models.Verdict) models.AppealState {
	count := map[models.Verdict]int{}
	for _, verdict := range verdicts {
		count[verdict]++
	}
	switch {
	case 2*count[models.VerdictUphold] > len(verdicts):
		return models.AppealUpheld
	case 2*count[models.VerdictOverturn] > len(verdicts), count[""] == 0:
		return models.AppealOverturned
	}
	return models.AppealPending
}

// dismissJury ends a pending appeal, and destroys the record of who judged it.
func dismissJury(tx *database.Tx, act models.ID, outcome models.AppealState) error {
	if err := database.Affected(pending(tx).Where("act_id = ?", act).Update("state", outcome)); err != nil {
		return err
	}
	return jury(tx, act).Delete(&models.Juror{}).Error
}

// VerdictsOwed selects the seats on juries from which the actor has yet to speak.
func VerdictsOwed(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.Juror{}).Where("member_id = ? AND verdict = ''", actor.ID)
}

func pending(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Appeal{}).Where("appeals.state = ?", models.AppealPending)
}

func jury(tx *database.Tx, act models.ID) *gorm.DB {
	return tx.Model(&models.Juror{}).Where("act_id = ?", act)
}
