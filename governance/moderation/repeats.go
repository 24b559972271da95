package moderation

import (
	"auditorium/governance/ledger"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
)

// respiteDays is how long a moderator whose suspension of someone was reversed must leave them to the other moderators.
const respiteDays = 30

// grounds names what an appeal would settle: for content, its words as they stand, so that an edit can be judged afresh.
// A person's conduct has no such bounds, so there it is only this moderator's dealings with them.
func grounds(act models.ModerationAct, found content.Item) string {
	if act.Kind == models.ActSuspend {
		return ledger.Digest(string(act.TargetID), string(act.ModeratorID))
	}
	return digestOf(found)
}

// refuseRepeat goes by target and never by author, or two rulings would show whether two posts have one author.
func refuseRepeat(tx *database.Tx, act models.ModerationAct) error {
	if repeated, err := database.Exists(inForce(tx, act.Kind).Where("target_id = ?", act.TargetID)); err != nil {
		return err
	} else if repeated {
		return models.Conflict(models.Msg("moderation.error.repeated"))
	}
	reversed := tx.Model(&models.ModerationAct{}).Where("kind = ? AND state = ? AND grounds = ?", act.Kind, models.ActOverturned, act.Grounds)
	refusal := models.Msg("moderation.error.reversed")
	if act.Kind == models.ActSuspend {
		reversed = reversed.Where("id IN (SELECT act_id FROM appeals WHERE created_at > ?)", tx.Now.AddDate(0, 0, -respiteDays))
		refusal = models.Msg("moderation.error.respite").Int("days", respiteDays)
	}
	found, err := database.Exists(reversed)
	if found {
		return models.Conflict(refusal)
	}
	return err
}
