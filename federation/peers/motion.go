package peers

import (
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/models"
)

// Motion is the kind of proposal that blocks a domain, allows it, or removes its rule.
type Motion struct{ Peers *Service }

// Form implements proposals.Kind.
func (Motion) Form(motion *models.Motion) proposals.Form {
	return proposals.Form{Fields: []proposals.Field{
		proposals.Line("domain", &motion.Domain).MustFill(), proposals.Choice("policy", &motion.Policy, models.PeerPolicies()...),
	}}
}

// Validate implements proposals.Kind.
func (Motion) Validate(_ *database.Tx, _ models.Actor, motion models.Motion, proposal *models.Proposal) error {
	var problems models.Problems
	models.OneOf(&problems, "policy", motion.Policy, models.PeerPolicies())
	proposal.Matter.Domain, proposal.Matter.Policy = checkDomain(&problems, motion.Domain, motion.Policy), motion.Policy
	proposal.SubjectID = models.ID(proposal.Matter.Domain) // So that one vote on a domain runs at a time.
	return problems.Err()
}

// Describe implements proposals.Kind.
func (Motion) Describe(proposal models.Proposal, _ proposals.Names) models.Message {
	return models.Msg(models.Named("peer.motion", proposal.Matter.Policy).Key, "domain", proposal.Matter.Domain)
}

// Enact implements proposals.Kind. The proposer's reason stays with the vote, since it is their own words.
func (m Motion) Enact(tx *database.Tx, proposal models.Proposal) error {
	return m.Peers.set(tx, "", &models.PeerRule{Domain: proposal.Matter.Domain, Policy: proposal.Matter.Policy, ProposalID: proposal.ID})
}
