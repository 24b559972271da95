// Package letters tells a developer who does not follow the community of one finding, and takes their answer.
//
// Only the hash of a link's secret is ever stored. So a letter is mailed during the request that writes it, once its
// record is committed, and not by a job: a job would have to keep the secret.
package letters

import (
	"context"
	"slices"
	"time"

	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/mail"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Service writes, mails and answers letters.
type Service struct {
	DB        *database.DB
	Site      models.Site
	Policy    *policies.Policy
	Findings  *findings.Service
	Responses *responses.Service
	Mail      *mail.Service
}

// Letter is a letter as those who may write letters see it.
type Letter struct {
	ID          models.ID          `json:"id"`
	URL         string             `json:"url"`
	Finding     models.ID          `json:"finding"`
	Developer   string             `json:"developer"`
	Address     string             `json:"address,omitempty"`
	State       models.LetterState `json:"state" enum:"draft,sending,failed,mailed,handed" doc:"Only mailed and handed count as sent."`
	Problem     string             `json:"problem,omitempty" doc:"Why the last mail failed."`
	LinkEnded   bool               `json:"link_ended"`
	MailRefused bool               `json:"mail_refused" doc:"Its reader wants no more mail."`
	MayRemind   bool               `json:"may_remind"`
	CreatedAt   time.Time          `json:"created_at"`
	SentAt      *time.Time         `json:"sent_at,omitempty"`
	RemindedAt  *time.Time         `json:"reminded_at,omitempty"`
}

// Correspondence is a finding's letters, and what a new one would say.
type Correspondence struct {
	models.Page[Letter]
	Preview string `json:"preview" doc:"The text of a new letter, less its secret."`
	ByMail  bool   `json:"by_mail" doc:"The operator has set up mail."`
}

// MayWrite reports whether the charter lets the actor write letters.
func (s *Service) MayWrite(ctx context.Context, actor models.Actor) bool {
	return actor.SignedIn() && s.Policy.Allows(s.DB.Read(ctx), actor, charter.WriteLetters, policies.Subject{})
}

// List is a finding's letters, oldest first. One that was ended before it was sent is left out.
func (s *Service) List(ctx context.Context, actor models.Actor, id models.ID) (Correspondence, error) {
	tx := s.DB.Read(ctx)
	rules, err := s.authorize(tx, actor)
	if err != nil {
		return Correspondence{}, err
	}
	finding, err := s.ownFinding(ctx, id)
	if err != nil {
		return Correspondence{}, err
	}
	rows, err := database.All[models.Letter](tx.Where("finding_id = ?", id).Where(notDiscarded).Order("created_at, id"))
	return Correspondence{
		Preview: s.compose(rules, finding, models.Letter{Developer: "…"}, "…").Body, ByMail: s.Mail.Sender != nil,
		Page: models.Page[Letter]{Items: lists.Map(rows, func(row models.Letter) Letter {
			letter := s.view(row, tx.Now)
			letter.MayRemind = s.checkReminder(row, finding, tx.Now) == nil
			return letter
		})},
	}, err
}

const notDiscarded = "(sent_at IS NOT NULL OR NOT link_ended)"

func (s *Service) view(row models.Letter, now time.Time) Letter {
	return Letter{
		ID: row.ID, URL: s.Site.URL(models.LettersPath(row.FindingID)), Finding: row.FindingID, Developer: row.Developer, Address: row.Address,
		State: stateOf(row, now), Problem: row.Problem, LinkEnded: row.LinkEnded, MailRefused: row.MailRefused,
		CreatedAt: row.CreatedAt, SentAt: row.SentAt, RemindedAt: row.RemindedAt,
	}
}

// stateOf counts a mail as failed if the process stopped while sending it.
func stateOf(row models.Letter, now time.Time) models.LetterState {
	if row.State == models.LetterSending && now.Sub(row.CreatedAt) > 2*mailTimeout {
		return models.LetterFailed
	}
	return row.State
}

func (s *Service) authorize(tx *database.Tx, actor models.Actor) (*policies.Rules, error) {
	return s.Policy.Authorize(tx, actor, charter.WriteLetters, policies.Subject{})
}

// find is a letter about a finding that stands, for someone who may write letters.
func (s *Service) find(tx *database.Tx, actor models.Actor, id models.ID) (models.Letter, error) {
	if _, err := s.authorize(tx, actor); err != nil {
		return models.Letter{}, err
	}
	return database.One[models.Letter](tx.Where("id = ? AND finding_id IN (?)", id, policies.Findings(tx).Select("findings.id")))
}

func (s *Service) ownFinding(ctx context.Context, id models.ID) (findings.Finding, error) {
	finding, err := s.Findings.Outline(ctx, id)
	if err == nil && !finding.Origin.Local {
		err = models.Conflict(models.Msg("letter.error.received"))
	}
	return finding, err
}

func answered(finding findings.Finding, letter models.ID) bool {
	return slices.ContainsFunc(finding.Letters, func(l findings.Letter) bool { return l.ID == letter && l.AnsweredAt != nil })
}
