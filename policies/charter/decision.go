package charter

import "auditorium/models"

// Decision is how one kind of proposal is decided.
type Decision struct {
	DecidedBy models.Deciders `json:"decided_by"`
	Rule      models.Rule     `json:"rule"`
	// Quorum is a number of ballots, or zero to follow the community's size. It never asks for more than a bare majority.
	Quorum   int      `json:"quorum"`
	Duration Duration `json:"duration"`
	Delay    Duration `json:"delay"`
}

// Sentence says in plain words how a kind of proposal is decided.
func (d Decision) Sentence(kind models.ProposalKind) models.Message {
	rule := models.Named("decision.rule", d.Rule)
	if kind == models.ElectModerators {
		rule = models.Msg("decision.rule.approval")
	}
	var quorum, delay models.Message
	if d.Quorum > 0 {
		quorum = models.Msg("decision.quorum").Count(d.Quorum)
	}
	if d.Delay > 0 {
		delay = models.Msg("decision.delay").Phrase("length", d.Delay.Phrase())
	}
	return models.Named("decision.by", d.DecidedBy).Phrase("matter", models.Named("decision.matter", kind)).Phrase("rule", rule).
		Phrase("length", d.Duration.Phrase()).Phrase("quorum", quorum).Phrase("delay", delay)
}

// AcceptsAndPublishes reports whether one vote may do both, which needs the same people to decide both by the same rule.
// Otherwise the joint vote would be a way round the rule for publishing.
func (c Charter) AcceptsAndPublishes() bool {
	accept, publish := c.Decisions[models.AcceptDescription], c.Decisions[models.PublishFinding]
	return accept.DecidedBy == publish.DecidedBy && accept.Rule == publish.Rule
}
