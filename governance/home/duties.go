package home

import (
	"auditorium/governance/moderation"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/health"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Duties is a moderator's part of home.
type Duties struct {
	Chores       []Chore        `json:"chores"`
	Applications []Vote         `json:"applications"`
	OpenVotes    int            `json:"open_votes"`
	Health       []health.Check `json:"health" doc:"The checks that need no network. GET /status has them all."`
	Checklist    []Step         `json:"checklist" doc:"Empty once it is all done, or put away."`
}

func (s *Service) duties(tx *database.Tx, actor models.Actor, account models.Member, rules charter.Charter) (*Duties, error) {
	heldReplies := policies.Unblocked(tx.Model(&models.OutsideReply{}), "outside_replies.actor").
		Where("held AND NOT deleted AND outside_replies.moderation = ?", models.ModerationVisible).
		Where("finding_id IN (?)", policies.Findings(tx).Select("findings.id"))
	followRequests := policies.Unblocked(tx.Model(&models.Follower{}), "followers.actor").Where("state = ?", models.FollowPending)
	duties := Duties{Health: s.Health.QuickChecks(tx.Context())}
	var err error
	duties.Chores, err = s.chores(tx,
		backlog{"complaints", "/moderation", moderation.WaitingFor(tx, actor)},
		backlog{"quarantines", "/moderation/acts", moderation.AwaitingPurge(tx, actor)},
		backlog{"replies", models.HeldRepliesPath, heldReplies},
		backlog{"responses", models.HeldRepliesPath + "#responses", responses.Waiting(tx)},
		backlog{"followers", models.FollowersPath, followRequests},
	)
	if err != nil {
		return nil, err
	}
	if duties.Applications, err = s.votes(tx, actor, openVotes(tx, actor).Where("proposals.kind = ?", models.AdmitMember)); err != nil {
		return nil, err
	}
	if duties.OpenVotes, err = database.Count(openVotes(tx, actor)); err != nil || account.ChecklistDismissed {
		return &duties, err
	}
	duties.Checklist, err = s.checklist(tx, account, rules)
	return &duties, err
}
