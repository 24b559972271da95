package findings

import (
	"net/url"
	"slices"
	"time"

	"auditorium/models"
	"auditorium/policies/charter"
)

// Response is a practitioner's word on a finding, with what members said to it.
type Response struct {
	ID models.ID `json:"id"`
	models.Statement
	From      string     `json:"from,omitempty" doc:"A fediverse handle, or the handle of an account that asked to be named."`
	Source    string     `json:"source,omitempty" doc:"Its address, if it was written on another server."`
	Letter    models.ID  `json:"letter,omitempty" doc:"The letter through whose link it came."`
	LetterTo  string     `json:"letter_to,omitempty" doc:"The developer to whom that letter was written."`
	SpeaksFor string     `json:"speaks_for,omitempty" doc:"The developer for whom the community has voted that the sender speaks."`
	Verified  bool       `json:"verified" doc:"False unless speaks_for is set."`
	Withdrawn bool       `json:"withdrawn,omitempty" doc:"Its words are gone. It stays for the sake of what members said to it."`
	Retests   *Retests   `json:"retests,omitempty" doc:"Present when the kind is fixed."`
	Followups []Followup `json:"followups" doc:"Answers to a question, or the retests whose authors let their words travel."`
	CreatedAt time.Time  `json:"created_at"`
}

// Followup is a member's answer or retest. Nothing says who wrote it.
type Followup struct {
	ID        models.ID            `json:"id"`
	Outcome   models.RetestOutcome `json:"outcome,omitempty"`
	Text      string               `json:"text"`
	CreatedAt time.Time            `json:"created_at"`
}

// Retests is what members found when they checked a claimed fix.
type Retests struct {
	Fixed          int    `json:"fixed"`
	StillHappening int    `json:"still_happening"`
	Verdict        Status `json:"verdict" doc:"fix_claimed, confirmed_fixed or still_happening, by the charter's rule."`
}

// Status is how far a finding has been dealt with.
type Status string

// The statuses.
const (
	Unanswered     Status = "unanswered"
	Acknowledged   Status = "acknowledged"
	Investigating  Status = "investigating"
	Declined       Status = "declined"
	FixClaimed     Status = "fix_claimed"
	ConfirmedFixed Status = "confirmed_fixed"
	StillHappening Status = "still_happening"
)

// Statuses lists every Status.
func Statuses() []Status {
	return []Status{Unanswered, Acknowledged, Investigating, Declined, FixClaimed, ConfirmedFixed, StillHappening}
}

// Judge applies the charter's rule to the retests of one claim.
func Judge(rule charter.Retests, outcomes []models.RetestOutcome) Retests {
	retests := Retests{Verdict: FixClaimed}
	for _, outcome := range outcomes {
		if outcome == models.RetestFixed {
			retests.Fixed++
		} else {
			retests.StillHappening++
		}
	}
	switch {
	case retests.StillHappening >= rule.ToRefute:
		retests.Verdict = StillHappening
	case retests.Fixed >= rule.ToConfirm:
		retests.Verdict = ConfirmedFixed
	}
	return retests
}

// Status is what this response alone says of the finding. A question says nothing.
func (r Response) Status() Status {
	switch {
	case r.Retests != nil && (r.Retests.Verdict != FixClaimed || !r.Withdrawn):
		return r.Retests.Verdict
	case r.Withdrawn || r.Kind == models.ResponseQuestion || r.Kind == models.ResponseFixed:
		return Unanswered
	}
	return Status(r.Kind)
}

func (r Response) judged() bool { return r.Status() == ConfirmedFixed || r.Status() == StillHappening }

// decisive is the response that sets a finding's status: the latest, except that a stranger does not displace the
// developer, and that only the developer's new claim of a fix, or a newer verdict, displaces the members' verdict.
func decisive(responses []Response) Response {
	held := Response{Withdrawn: true}
	for _, next := range responses {
		switch {
		case next.Status() == Unanswered:
		case next.judged(), next.Verified && next.Status() == FixClaimed:
			held = next
		case !held.judged() && (next.Verified || !held.Verified):
			held = next
		}
	}
	return held
}

// tidyResponses makes the responses of a received finding safe to show, whatever their origin sent.
func (c *Content) tidyResponses() {
	c.Responses = slices.DeleteFunc(c.Responses, func(r Response) bool { return !slices.Contains(models.ResponseKinds(), r.Kind) })
	for i := range c.Responses {
		c.Responses[i].tidy()
	}
	c.Status = decisive(c.Responses).Status()
}

func (r *Response) tidy() {
	if source, err := url.Parse(r.Source); err != nil || source.Scheme != "https" && source.Scheme != "http" {
		r.Source = ""
	}
	r.Verified = r.SpeaksFor != ""
	switch {
	case r.Kind != models.ResponseFixed:
		r.Retests = nil
	case r.Retests == nil:
		r.Retests = &Retests{Verdict: FixClaimed}
	case r.Retests.Verdict != ConfirmedFixed && r.Retests.Verdict != StillHappening:
		r.Retests.Verdict = FixClaimed
	}
	r.Followups = slices.DeleteFunc(r.Followups, func(f Followup) bool {
		return f.Outcome != "" && !slices.Contains(models.RetestOutcomes(), f.Outcome)
	})
}
