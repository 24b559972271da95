// Package responses carries the exchange between practitioners and a community about a finding: what practitioners
// say of it, members' answers to their questions, and members' retests of the fixes that they claim.
//
// The finding's origin keeps the record. A response written at another instance is sent there, and comes back as part
// of the finding.
package responses

import (
	"context"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// maxPerSender keeps one sender from burying a finding, and its members' notifications, in responses.
const maxPerSender = 20

// Service writes and reads responses and their follow-ups.
type Service struct {
	DB       *database.DB
	Jobs     *jobs.Queue
	Site     models.Site
	Policy   *policies.Policy
	Findings *findings.Service
}

// Draft is a response as someone with an account here writes it.
type Draft struct {
	models.Statement
	Credit bool `json:"credit,omitempty" doc:"Show your handle beside it, in public."`
}

// Respond answers a finding. The response is public.
func (s *Service) Respond(ctx context.Context, actor models.Actor, id models.ID, draft Draft) (findings.Response, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (findings.Response, error) {
		finding, err := findings.Find(tx, id)
		if err != nil {
			return findings.Response{}, err
		}
		if err := s.authorize(tx, actor, finding.Local()); err != nil {
			return findings.Response{}, err
		}
		row := models.Response{FindingID: id, Authorship: models.Authorship{AuthorID: actor.ID, Credit: draft.Credit}, Statement: draft.Statement}
		if !finding.Local() {
			row.Progress = models.ResponseSending
		}
		if err := store(tx, &row); err != nil {
			return findings.Response{}, err
		}
		if finding.Local() {
			err = s.publish(tx, row)
		} else {
			err = s.Jobs.Enqueue(tx, models.FederateResponse{Response: row.ID})
		}
		if err != nil {
			return findings.Response{}, err
		}
		return s.public(tx, row.ID)
	})
}

// authorize lets guests answer this community's findings. A response to another's goes out in this instance's name,
// and so is for those whom the charter trusts to deal with other communities.
func (s *Service) authorize(tx *database.Tx, actor models.Actor, local bool) error {
	if err := policies.RequireGoodStanding(actor); err != nil {
		return err
	}
	if local {
		if actor.Role != models.RolePractitioner {
			return models.Forbidden(models.Msg("response.error.practitioners_only"))
		}
		return nil
	}
	_, err := s.Policy.Authorize(tx, actor, charter.Subscribe, policies.Subject{})
	if models.IsKind(err, models.KindForbidden) {
		return models.Forbidden(models.Msg("response.error.in_our_name"))
	}
	return err
}

// store checks a new response and saves it.
func store(tx *database.Tx, row *models.Response) (err error) {
	if row.Statement, err = check(row.Statement); err != nil {
		return err
	}
	earlier, err := database.Count(tx.Model(&models.Response{}).
		Where("finding_id = ?", row.FindingID).
		Where("author_id = ? OR remote_actor <> '' AND remote_actor = ? OR letter_id = ?", row.AuthorID, row.RemoteActor, row.LetterID))
	if err != nil {
		return err
	}
	if earlier >= maxPerSender {
		return models.Conflict(models.Msg("response.error.too_many").Int("limit", maxPerSender))
	}
	row.ID, row.Moderation = models.NewID(), models.ModerationVisible
	return tx.Create(row).Error
}

func check(said models.Statement) (models.Statement, error) {
	var problems models.Problems
	models.OneOf(&problems, "kind", said.Kind, models.ResponseKinds())
	said.Text = problems.Optional("text", said.Text, models.MaxText)
	said.Version = problems.Optional("version", said.Version, models.MaxTitle)
	switch {
	case said.Kind == models.ResponseFixed && said.Version == "":
		problems.Add("version", models.Msg("response.error.version"))
	case said.Kind == models.ResponseDeclined && said.Text == "":
		problems.Add("text", models.Msg("response.error.reason"))
	case said.Kind == models.ResponseQuestion && said.Text == "":
		problems.Add("text", models.Msg("response.error.question"))
	}
	return said, problems.Err()
}

// Withdraw takes back the actor's own response.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		row, err := database.One[models.Response](tx.Where("id = ? AND author_id = ? AND NOT withdrawn", id, actor.ID))
		if err != nil {
			return err
		}
		if err := s.withdraw(tx, row); err != nil {
			return err
		}
		finding, err := database.One[models.Finding](tx.Where("id = ?", row.FindingID))
		if err != nil || finding.Local() {
			return err
		}
		return s.Jobs.Enqueue(tx, models.FederateResponse{Response: id})
	})
}

// Leave has other communities told to delete what a member who is erasing their account sent them.
func (s *Service) Leave(tx *database.Tx, member models.ID) error {
	sent, err := database.Column[models.ID](tx.Model(&models.Response{}).
		Where("author_id = ? AND NOT withdrawn AND finding_id IN (SELECT id FROM findings WHERE remote_iri <> '')", member), "id")
	if err != nil {
		return err
	}
	for _, id := range sent {
		if err := s.Jobs.Enqueue(tx, models.FederateResponse{Response: id}); err != nil {
			return err
		}
	}
	return nil
}

// withdraw keeps the record without its words, so that a repeated delivery cannot bring them back.
func (s *Service) withdraw(tx *database.Tx, row models.Response) error {
	if err := tx.Model(&row).Select("text", "version", "withdrawn").Updates(models.Response{Withdrawn: true}).Error; err != nil {
		return err
	}
	return s.Findings.Announce(tx, row.FindingID)
}

// Locate is the finding on whose page a response stands.
func (s *Service) Locate(ctx context.Context, id models.ID) (models.ID, error) {
	tx := s.DB.Read(ctx)
	return database.Only(database.Column[models.ID](
		policies.Findings(tx).Where("findings.id IN (SELECT finding_id FROM responses WHERE id = ?)", id), "findings.id"))
}

func (s *Service) public(tx *database.Tx, id models.ID) (findings.Response, error) {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return findings.Response{}, err
	}
	exchange, err := database.Only(findings.ReadExchanges(tx, rules.Retests, tx.Where("id = ?", id)))
	return exchange.Public, err
}
