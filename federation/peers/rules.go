package peers

import (
	"context"
	"time"

	"auditorium/federation/actors"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

const maxReason = 500

// Service keeps the community's rules about other servers.
type Service struct {
	DB     *database.DB
	Jobs   *jobs.Queue
	Site   models.Site
	Policy *policies.Policy
}

// Rule is a block or an allowance, as members see it.
type Rule struct {
	ID        models.ID         `json:"id"`
	Domain    string            `json:"domain" doc:"The rule covers its subdomains too."`
	Policy    models.PeerPolicy `json:"policy" enum:"block,allow"`
	Reason    string            `json:"reason,omitempty"`
	Proposal  models.ID         `json:"proposal,omitempty" doc:"The vote that made it. Without one, a moderator did."`
	CreatedAt time.Time         `json:"created_at"`
}

func view(r models.PeerRule) Rule {
	return Rule{ID: r.ID, Domain: r.Domain, Policy: r.Policy, Reason: r.Reason, Proposal: r.ProposalID, CreatedAt: r.CreatedAt}
}

// Rules lists the rules, newest first, or those that cover a domain.
func (s *Service) Rules(ctx context.Context, actor models.Actor, covering string, paging models.Paging) (models.Page[Rule], error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Page[Rule]{}, err
	}
	query := s.DB.Read(ctx).Model(&models.PeerRule{})
	if covering != "" {
		query = query.Where("domain IN ?", policies.CoveringDomains(ParseDomain(covering)))
	}
	order := database.Order[models.PeerRule]{Table: "peer_rules", Key: func(r models.PeerRule) (time.Time, models.ID) { return r.CreatedAt, r.ID }}
	return database.List(query, order, paging, database.Each(view))
}

// Block keeps a domain out at once. It is a moderator's act, which a vote can undo.
func (s *Service) Block(ctx context.Context, actor models.Actor, domain, reason string) (Rule, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return Rule{}, err
	}
	var problems models.Problems
	rule := models.PeerRule{Domain: checkDomain(&problems, domain, models.PeerBlocked), Policy: models.PeerBlocked, Reason: problems.Optional("reason", reason, maxReason)}
	if err := problems.Err(); err != nil {
		return Rule{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Rule, error) {
		existing, err := database.One[models.PeerRule](tx.Where("domain = ?", rule.Domain))
		if err = models.IfNotFound(err, nil); err != nil || existing.Policy == models.PeerBlocked {
			return view(existing), err
		}
		rule.Displaces = existing.ProposalID
		err = s.set(tx, actor.ID, &rule)
		return view(rule), err
	})
}

// Unblock lifts a block that a moderator made. One that a vote made takes a vote.
func (s *Service) Unblock(ctx context.Context, actor models.Actor, id models.ID) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		rule, err := database.One[models.PeerRule](tx.Where("id = ?", id))
		if err != nil {
			return err
		}
		if rule.ProposalID != "" {
			return models.Forbidden(models.Msg("peer.error.decided_by_vote"))
		}
		if rule.Displaces != "" {
			return s.set(tx, actor.ID, &models.PeerRule{Domain: rule.Domain, Policy: models.PeerAllowed, ProposalID: rule.Displaces})
		}
		return s.set(tx, actor.ID, &models.PeerRule{Domain: rule.Domain, Policy: models.PeerUnlisted})
	})
}

// checkDomain lets any rule be removed, whatever it covers.
func checkDomain(problems *models.Problems, text string, policy models.PeerPolicy) string {
	domain := ParseDomain(text)
	if domain == "" {
		problems.Add("domain", models.Msg("peer.error.not_a_domain"))
	} else if policy != models.PeerUnlisted && isTopLevel(domain) {
		problems.Add("domain", models.Msg("peer.error.top_level", "domain", domain))
	}
	return domain
}

// set replaces a domain's rule. The ledger gets the domain, which is nobody's words, and not the reason.
func (s *Service) set(tx *database.Tx, by models.ID, rule *models.PeerRule) error {
	rule.ID, rule.AuthorID, rule.CreatedAt = models.NewID(), by, tx.Now
	if err := tx.Where("domain = ?", rule.Domain).Delete(&models.PeerRule{}).Error; err != nil {
		return err
	}
	if rule.Policy != models.PeerUnlisted {
		if err := tx.Create(rule).Error; err != nil {
			return err
		}
	}
	entry := map[models.PeerPolicy]models.EntryKind{
		models.PeerBlocked: models.EntryPeerBlocked, models.PeerAllowed: models.EntryPeerAllowed, models.PeerUnlisted: models.EntryPeerUnlisted,
	}[rule.Policy]
	if err := ledger.Append(tx, entry, by, rule.ID, ledger.Details{"domain": rule.Domain}); err != nil {
		return err
	}
	return s.apply(tx)
}

// apply brings what is shown into line with the rules.
func (s *Service) apply(tx *database.Tx) error {
	if err := actors.MarkBlocked(tx); err != nil {
		return err
	}
	if err := s.Jobs.Enqueue(tx, models.ReadAfresh{}); err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{})
}
