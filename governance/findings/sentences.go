package findings

import "auditorium/models"

// FirstLine says who stands behind the finding. It comes first wherever the finding is shown or sent.
func (f Finding) FirstLine() models.Message {
	return models.Msg(models.Named("finding.standing", f.Standing).Key, "community", f.Origin.Name)
}

// DissentLine says how much dissent there is.
func (c Content) DissentLine() models.Message { return dissentLine(c.DissentCount) }

func dissentLine(count int) models.Message {
	if count == 0 {
		return models.Msg("finding.dissent.none")
	}
	return models.Msg("finding.dissent.count").Count(count)
}

// TermsLine is the terms of use, or says that there are none.
func (c Content) TermsLine() models.Message {
	if c.Terms == "" {
		return models.Msg("finding.terms.none")
	}
	return models.Msg("finding.terms.stated", "terms", c.Terms)
}

// GapsLine says what the view lacks of the finding. It is zero for a whole one.
func (f Finding) GapsLine() models.Message {
	switch omitted := f.EvidenceOmitted(); {
	case f.Incomplete:
		return models.Msg("finding.incomplete", "source", f.Origin.URL)
	case omitted > 0:
		return models.Msg("finding.evidence_omitted", "source", f.URL).Count(omitted)
	}
	return models.Message{}
}

// DissentUnshown counts the dissent that the view has no words of. Unless the finding is incomplete, they stay with the community.
func (c Content) DissentUnshown() int {
	kept := c.DissentCount
	for _, dissent := range c.Dissents {
		if dissent.Parent == "" {
			kept--
		}
	}
	return max(kept, 0)
}

// StatusLine says how far the finding has been dealt with, and on whose word.
func (c Content) StatusLine() models.Message {
	response := decisive(c.Responses)
	status := models.Named("finding.status", response.Status())
	switch {
	case response.Status() == Unanswered:
		return status
	case response.judged():
		return models.Msg("finding.status_line.judged").Phrase("status", status).Phrase("counts", response.Retests.Line())
	case response.Verified:
		return models.Msg("finding.status_line.verified", "developer", response.SpeaksFor).Phrase("status", status)
	}
	return models.Msg("finding.status_line.unverified").Phrase("status", status)
}

// Line gives the counts.
func (r Retests) Line() models.Message {
	return models.Msg("finding.retests").Int("fixed", r.Fixed).Int("still", r.StillHappening)
}

// Line gives the question, the result and the totals.
func (v Vote) Line() models.Message {
	question := models.Msg("finding.vote.other")
	switch v.Kind {
	case models.AcceptDescription, models.PublishFinding, models.RetireDescription, models.WithdrawFinding:
		question = models.Named("finding.vote", v.Kind)
	}
	result := models.Msg("finding.vote.failed")
	if v.State == models.ProposalPassed {
		result = models.Msg("finding.vote.passed")
	}
	line := models.Msg("finding.vote.by_members")
	if v.DecidedBy == models.DecidedByModerators {
		line = models.Msg("finding.vote.by_moderators")
	}
	return line.Phrase("question", question).Phrase("result", result).
		Int("yes", v.Yes).Int("no", v.No).Int("abstain", v.Abstain).Int("electorate", v.Electorate)
}
