package policies

import (
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// RequireAccount lets in anyone who is signed in, whatever has been done to them. It guards what is a person's own.
func RequireAccount(actor models.Actor) error {
	if !actor.SignedIn() {
		return models.Unauthenticated()
	}
	return nil
}

// RequireMember lets in members, suspended or not.
func RequireMember(actor models.Actor) error {
	if actor.SignedIn() && !actor.IsMember() {
		return models.Forbidden(models.Msg("rights.members_only"))
	}
	return RequireAccount(actor)
}

// RequireModerator lets in serving moderators.
func RequireModerator(actor models.Actor) error {
	if actor.SignedIn() && !actor.IsModerator() {
		return models.Forbidden(models.Msg("rights.moderators_only"))
	}
	return RequireAccount(actor)
}

// RequireGoodStanding lets in anyone who is signed in and not suspended.
func RequireGoodStanding(actor models.Actor) error {
	if actor.Suspended {
		return models.Forbidden(models.Msg("rights.suspended"))
	}
	return RequireAccount(actor)
}

// Sign is the authorship of something that the actor is writing. It refuses anonymity to one who is barred from it.
func Sign(actor models.Actor, anonymous, credit bool) (models.Authorship, error) {
	if anonymous && actor.AnonymousBarred {
		return models.Authorship{}, models.Forbidden(models.Msg("rights.anonymous_barred"))
	}
	return models.Authorship{AuthorID: actor.ID, Anonymous: anonymous, Credit: credit && !anonymous}, nil
}

// AuthorizeProposal lets any member of the electorate propose an amendment or a recall, whatever the charter says
// and even while suspended. Other kinds are the charter's to allow.
func (r *Rules) AuthorizeProposal(tx *database.Tx, actor models.Actor, kind models.ProposalKind) error {
	if err := RequireMember(actor); err != nil {
		return err
	}
	if kind == models.AmendCharter || kind == models.RecallModerator {
		electorate, err := Electorate(tx)
		if err != nil {
			return err
		}
		if elector, err := database.Exists(electorate.Where("members.id = ?", actor.ID)); err != nil || elector {
			return err
		}
	}
	return r.Authorize(tx, actor, charter.Propose, Subject{})
}
