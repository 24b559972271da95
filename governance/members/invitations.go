package members

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Bounds on one invitation.
const (
	MaxInvitationUses     = 1000
	MaxInvitationDays     = 90
	DefaultInvitationDays = 14
)

// JoinPath is the page that an invitation leads to.
func JoinPath(secret string) string { return "/join/" + secret }

// InvitationRequest asks for a link. Only a moderator can make one for several people, or for a practitioner.
type InvitationRequest struct {
	Uses *int        `json:"uses,omitempty" doc:"How many people it admits; 1 if left out."`
	Days *int        `json:"days,omitempty" doc:"How long it works; 14 if left out."`
	Role models.Role `json:"role,omitempty" doc:"member (the default) or practitioner."`
}

// Invitation is a link, as its maker sees it.
type Invitation struct {
	ID        models.ID   `json:"id"`
	Role      models.Role `json:"role"`
	MaxUses   int         `json:"max_uses"`
	Uses      int         `json:"uses"`
	ExpiresAt time.Time   `json:"expires_at"`
	Code      string      `json:"code,omitempty" doc:"Given once, when the invitation is made."`
	URL       string      `json:"url,omitempty" doc:"Given once, when the invitation is made."`
}

// Invite makes an invitation. Its link is in the answer and nowhere else.
func (s *Service) Invite(ctx context.Context, actor models.Actor, request InvitationRequest) (Invitation, error) {
	uses, days, role := 1, DefaultInvitationDays, cmp.Or(request.Role, models.RoleMember)
	models.Apply(&uses, request.Uses)
	models.Apply(&days, request.Days)
	var problems models.Problems
	problems.Between("uses", uses, 1, MaxInvitationUses)
	problems.Between("days", days, 1, MaxInvitationDays)
	models.OneOf(&problems, "role", role, []models.Role{models.RoleMember, models.RolePractitioner})
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Invitation, error) {
		secret, hash := accounts.NewSecret()
		invitation := models.Invitation{
			ID: models.NewID(), SecretHash: hash, CreatorID: actor.ID, Role: role, MaxUses: uses, ExpiresAt: tx.Now.AddDate(0, 0, days),
		}
		if err := cmp.Or(s.authorizeInvitation(tx, actor, invitation), problems.Err()); err != nil {
			return Invitation{}, err
		}
		if err := tx.Create(&invitation).Error; err != nil {
			return Invitation{}, err
		}
		made := viewInvitation(invitation)
		made.Code, made.URL = secret, s.Site.URL(JoinPath(secret))
		if fromAllowance(invitation) {
			return made, nil
		}
		return made, ledger.Append(tx, models.EntryGroupInvitation, actor.ID, invitation.ID,
			ledger.Details{"uses": strconv.Itoa(uses), "role": string(role)})
	})
}

// fromAllowance is true of an invitation for one member. The others are a moderator's use of power.
func fromAllowance(invitation models.Invitation) bool {
	return invitation.MaxUses == 1 && invitation.Role == models.RoleMember
}

func (s *Service) authorizeInvitation(tx *database.Tx, actor models.Actor, invitation models.Invitation) error {
	rules, err := s.Policy.Authorize(tx, actor, charter.Invite, policies.Subject{})
	if err != nil {
		return err
	}
	if !fromAllowance(invitation) {
		return policies.RequireModerator(actor)
	}
	made, err := database.Count(tx.Model(&models.Invitation{}).Where("max_uses = 1 AND role = ?", models.RoleMember).
		Where("creator_id = ? AND created_at > ?", actor.ID, tx.Now.AddDate(0, -1, 0)))
	if allowance := rules.Membership.InvitationsPerMonth; err == nil && made >= allowance {
		return rules.Refusal(models.Msg("member.rule.invitations").Count(allowance))
	}
	return err
}

// Invitations lists the actor's invitations that still work.
func (s *Service) Invitations(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Invitation], error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Page[Invitation]{}, err
	}
	order := database.Order[models.Invitation]{
		Table: "invitations", Key: func(i models.Invitation) (time.Time, models.ID) { return i.CreatedAt, i.ID },
	}
	return database.List(usableInvitations(s.DB.Read(ctx)).Where("creator_id = ?", actor.ID), order, paging, database.Each(viewInvitation))
}

// RevokeInvitation stops one of the actor's invitations from working.
func (s *Service) RevokeInvitation(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		invitation, err := database.One[models.Invitation](usableInvitations(tx).Where("id = ? AND creator_id = ?", id, actor.ID))
		if err != nil {
			return err
		}
		if err := tx.Model(&invitation).Update("expires_at", tx.Now).Error; err != nil || fromAllowance(invitation) {
			return err
		}
		return ledger.Append(tx, models.EntryInvitationRevoked, actor.ID, id, nil)
	})
}

// usableInvitations selects the invitations that have places and time left, from someone who could still make them. Otherwise a
// suspended member could come back through their own link, and a recalled moderator go on admitting whom they like.
func usableInvitations(tx *database.Tx) *gorm.DB {
	maker := policies.Members(tx).Select("1").Where("members.id = invitations.creator_id AND NOT members.suspended").
		Where("(members.moderator_until > ? OR (invitations.max_uses = 1 AND invitations.role = ?))", tx.Now, models.RoleMember)
	return tx.Where("uses < max_uses AND expires_at > ?", tx.Now).Where("EXISTS (?)", maker)
}

// expireLinksOfEarlierTerms keeps a new term from reviving the links that stopped working when an earlier one ended.
func expireLinksOfEarlierTerms(tx *database.Tx, elected []models.ID) error {
	return tx.Model(&models.Invitation{}).Where("creator_id IN ? AND creator_id NOT IN (?)", elected, policies.Moderators(tx).Select("id")).
		Where("expires_at > ? AND NOT (max_uses = 1 AND role = ?)", tx.Now, models.RoleMember).Update("expires_at", tx.Now).Error
}

func viewInvitation(i models.Invitation) Invitation {
	return Invitation{ID: i.ID, Role: i.Role, MaxUses: i.MaxUses, Uses: i.Uses, ExpiresAt: i.ExpiresAt}
}
