package members

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Caps against a wave of strangers. They count accounts and not addresses, and hold up no invitation.
const (
	maxWaitingApplications = 20
	// Sign-ups stop for the day at a tenth of the members who were here before it, but never before this many.
	leastDailySignUps = 10
)

// Application is a stranger's request for an account.
type Application struct {
	Newcomer
	Statement string `json:"statement,omitempty" doc:"Why they want to join; needed where admission is by application."`
}

// SignUp makes an account without an invitation: a member's where admission is open, and an applicant's, with a vote
// on it, where it is by application.
func (s *Service) SignUp(ctx context.Context, application Application, kind models.LoginKind) (Welcome, error) {
	rules, err := s.checkMaySignUp(s.DB.Read(ctx)) // Before the costly hash.
	if err != nil {
		return Welcome{}, err
	}
	var problems models.Problems
	if rules.Membership.Admission == charter.ByApplication {
		problems.Required("statement", application.Statement, models.MaxText)
	}
	member, lock, err := s.checkAndHash(ctx, &problems, application.Newcomer)
	if err != nil {
		return Welcome{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Welcome, error) {
		rules, err := s.checkMaySignUp(tx)
		if err != nil {
			return Welcome{}, err
		}
		member.Uninvited = true
		if rules.Membership.Admission == charter.ByApplication {
			member.State = models.MemberApplied
		}
		if member, err = enrol(tx, rules.Charter, member); err != nil {
			return Welcome{}, err
		}
		if member.State == models.MemberApplied {
			motion := models.Motion{Kind: models.AdmitMember, Member: member.ID, Reason: application.Statement}
			if _, err := s.Proposals.Open(tx, rules, member.Actor(tx.Now), motion); err != nil {
				return Welcome{}, err
			}
		}
		return issueFirstLogin(tx, rules.Charter, member, lock, kind)
	})
}

// checkMaySignUp refuses a stranger whom the charter, or a cap, does not let in now.
func (s *Service) checkMaySignUp(tx *database.Tx) (*policies.Rules, error) {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return nil, err
	}
	switch rules.Membership.Admission {
	case charter.OpenToAll:
		return rules, capSignUps(tx)
	case charter.ByApplication:
		waiting, err := database.Count(Applicants(tx))
		if waiting >= maxWaitingApplications {
			return nil, models.RateLimited(models.Msg("admission.error.applications"), 24*time.Hour)
		}
		return rules, cmp.Or(err, capSignUps(tx))
	default:
		return nil, rules.Refusal(models.Named("account.way_in", charter.ByInvitation))
	}
}

func capSignUps(tx *database.Tx) error {
	yesterday := tx.Now.Add(-24 * time.Hour)
	before, err := database.Count(policies.Members(tx).Where("joined_at <= ?", yesterday))
	if err != nil {
		return err
	}
	// Erased accounts count too, or joining and leaving would get round the cap.
	since, err := database.Count(tx.Model(&models.Member{}).Where("uninvited AND joined_at > ?", yesterday))
	if since >= max(leastDailySignUps, before/10) {
		return models.RateLimited(models.Msg("admission.error.sign_ups"), time.Hour)
	}
	return err
}

// Applicants selects those who wait to be admitted.
func Applicants(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Member{}).Where("members.state = ?", models.MemberApplied)
}

// Admit makes an applicant a member. Their tenure starts now.
func Admit(tx *database.Tx, rules charter.Charter, id models.ID) error {
	member, err := database.One[models.Member](Applicants(tx).Where("id = ?", id))
	if err != nil {
		return err
	}
	member.State = models.MemberActive
	if err := startTenure(tx, rules, &member); err != nil {
		return err
	}
	if err := tx.Save(&member).Error; err != nil {
		return err
	}
	return notify.Send(tx, models.NoticeAdmitted, "/", id)
}

// DeclineApplicants tells those whose vote did not pass. They keep an account that can only export and erase itself.
func (s *Service) DeclineApplicants(ctx context.Context) error {
	declined := func(tx *database.Tx) *gorm.DB {
		return Applicants(tx).Where("NOT EXISTS (SELECT 1 FROM proposals WHERE kind = ? AND subject_id = members.id AND proposals.state IN ?)",
			models.AdmitMember, []models.ProposalState{models.ProposalOpen, models.ProposalPassed})
	}
	if found, err := database.Exists(declined(s.DB.Read(ctx))); !found {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		ids, err := database.Column[models.ID](declined(tx), "id")
		if err != nil {
			return err
		}
		if err := declined(tx).Update("state", models.MemberRemoved).Error; err != nil {
			return err
		}
		return notify.Send(tx, models.NoticeNotAdmitted, "/me/data", ids...)
	})
}
