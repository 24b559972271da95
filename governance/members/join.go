package members

import (
	"context"

	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// Invited is what an invitation's holder is told before joining.
type Invited struct {
	Role  models.Role   `json:"role"`
	About charter.About `json:"about"`
}

// CheckInvitation refuses an invitation that no longer works.
func (s *Service) CheckInvitation(ctx context.Context, secret string) (Invited, error) {
	tx := s.DB.Read(ctx)
	invitation, err := findInvitation(tx, secret)
	if err != nil {
		return Invited{}, err
	}
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return Invited{}, err
	}
	return Invited{Role: invitation.Role, About: rules.About}, nil
}

// Join makes an account for an invitation's holder, and a login of the given kind.
func (s *Service) Join(ctx context.Context, secret string, newcomer Newcomer, kind models.LoginKind) (Welcome, error) {
	if _, err := findInvitation(s.DB.Read(ctx), secret); err != nil {
		return Welcome{}, err // Before the costly hash.
	}
	member, lock, err := s.checkAndHash(ctx, &models.Problems{}, newcomer)
	if err != nil {
		return Welcome{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Welcome, error) {
		invitation, err := findInvitation(tx, secret)
		if err != nil {
			return Welcome{}, err
		}
		if err := tx.Model(&invitation).Update("uses", invitation.Uses+1).Error; err != nil {
			return Welcome{}, err
		}
		rules, err := s.Policy.Current(tx)
		if err != nil {
			return Welcome{}, err
		}
		member.Role = invitation.Role
		if member, err = enrol(tx, rules.Charter, member); err != nil {
			return Welcome{}, err
		}
		return issueFirstLogin(tx, rules.Charter, member, lock, kind)
	})
}

func findInvitation(tx *database.Tx, secret string) (models.Invitation, error) {
	invitation, err := database.One[models.Invitation](usableInvitations(tx).Where("secret_hash = ?", accounts.HashSecret(secret)))
	if models.IsKind(err, models.KindNotFound) {
		err = &models.Error{Kind: models.KindNotFound, Message: models.Msg("member.error.invitation")}
	}
	return invitation, err
}
