package motions

import (
	"cmp"
	"encoding/json"

	"auditorium/governance/ledger"
	"auditorium/governance/members"
	"auditorium/governance/proposals"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// AmendCharter changes the rules.
type AmendCharter struct {
	Policy *policies.Policy
	Jobs   *jobs.Queue
}

// Form takes the patch that the charter's own page has made.
func (AmendCharter) Form(motion *models.Motion) proposals.Form {
	return proposals.Form{Fields: []proposals.Field{
		proposals.Document("charter", &motion.Charter), proposals.Number("charter_version", &motion.CharterVersion),
	}}
}

// Validate refuses a patch that touches a right, leaves the bounds or changes nothing.
func (k AmendCharter) Validate(tx *database.Tx, _ models.Actor, motion models.Motion, proposal *models.Proposal) error {
	rules, err := k.Policy.Current(tx)
	if err != nil {
		return err
	}
	base := cmp.Or(motion.CharterVersion, rules.Version)
	if overtaken, err := policies.AmendedSince(tx, min(max(base, 0), rules.Version)); err != nil {
		return err
	} else if overtaken || base > rules.Version {
		return models.Conflict(models.Msg("motion.error.charter_moved").Int("version", rules.Version))
	}
	if len(motion.Charter) == 0 {
		return models.Invalid("charter", models.Msg("error.required"))
	}
	amended, err := rules.Amend(motion.Charter)
	if err != nil {
		return err
	}
	if models.Same(amended, rules.Charter) {
		return models.Invalid("charter", models.Msg("motion.error.no_change"))
	}
	proposal.Matter = models.Matter{Charter: motion.Charter, CharterVersion: rules.Version}
	return nil
}

// Describe implements proposals.Kind.
func (AmendCharter) Describe(proposal models.Proposal, _ proposals.Names) models.Message {
	var patch map[charter.Section]json.RawMessage
	_ = json.Unmarshal(proposal.Matter.Charter, &patch) // Validate has read it.
	var topics []models.Message
	for _, section := range charter.Sections() {
		if _, touched := patch[section]; touched {
			topics = append(topics, models.Named("charter.topic", section))
		}
	}
	return models.Msg("motion.amend").Phrase("topics", topics...)
}

// Enact applies the patch only to the rules that voters had before them.
func (k AmendCharter) Enact(tx *database.Tx, proposal models.Proposal) error {
	rules, err := k.Policy.Current(tx)
	if err != nil {
		return err
	}
	if overtaken, err := policies.AmendedSince(tx, proposal.Matter.CharterVersion); err != nil || overtaken {
		return cmp.Or(err, proposals.ErrStale)
	}
	amended, err := rules.Amend(proposal.Matter.Charter)
	if models.IsKind(err, models.KindInvalid) {
		return proposals.ErrStale // An upgrade has narrowed the bounds since it was proposed.
	} else if err != nil {
		return err
	}
	next := rules.Version + 1
	if err := policies.Adopt(tx, next, amended, proposal.ID); err != nil {
		return err
	}
	if err := members.ApplyTenure(tx, amended.Membership.Tenure); err != nil {
		return err
	}
	if err := k.Jobs.PublicChanged(tx, models.PublicChange{}); err != nil { // Findings carry the community's name and terms.
		return err
	}
	details, err := ledger.CharterDetails(tx, next)
	if err != nil {
		return err
	}
	return ledger.Append(tx, models.EntryCharterAmended, "", proposal.ID, details)
}
