package charter

import (
	"maps"
	"net/url"
	"slices"

	"auditorium/models"
)

// Validate refuses a charter that touches a right or leaves the bounds, naming each setting at fault.
func (c Charter) Validate() error {
	var v validation
	v.about(c.About)
	choice(&v, "membership.admission", c.Membership.Admission, ByInvitation, ByApplication, OpenToAll)
	v.span("membership.tenure", c.Membership.Tenure, 0, 30*Day)
	v.number("membership.invitations_per_month", c.Membership.InvitationsPerMonth, 0, 1000)
	for _, action := range slices.Sorted(maps.Keys(c.Permissions)) {
		v.permission(action, c.Permissions[action])
	}
	for _, kind := range slices.Sorted(maps.Keys(c.Decisions)) {
		v.decision(kind, c.Decisions[kind])
	}
	v.number("minority.backings", c.Minority.Backings, 1, 50)
	choice(&v, "minority.publication", c.Minority.Publication, ByBackers, ByVote)
	v.span("minority.notice", c.Minority.Notice, 0, 30*Day)
	v.number("moderation.seats", c.Moderation.Seats, 1, 25)
	v.span("moderation.term", c.Moderation.Term, 7*Day, 4*Year)
	v.number("moderation.jury_size", c.Moderation.JurySize, 1, 15)
	v.content(c.Content)
	choice(&v, "federation.mode", c.Federation.Mode, FederationOpen, FederationAllowlist, FederationOff)
	v.number("retests.to_confirm", c.Retests.ToConfirm, 1, 100)
	v.number("retests.to_refute", c.Retests.ToRefute, 1, 100)
	return v.Err()
}

type validation struct{ models.Problems }

const fieldPrefix = "charter."

func (v *validation) about(about About) {
	v.Required(fieldPrefix+"about.name", about.Name, models.MaxTitle)
	v.Optional(fieldPrefix+"about.purpose", about.Purpose, models.MaxText)
	v.Optional(fieldPrefix+"about.code_of_conduct", about.CodeOfConduct, models.MaxText)
	v.Optional(fieldPrefix+"about.terms", about.Terms, models.MaxText)
	v.number("about.support", len(about.Support), 0, 20)
	for _, link := range about.Support {
		v.Required(fieldPrefix+"about.support", link.Label, models.MaxTitle)
		address, err := url.Parse(link.URL)
		if err != nil || !slices.Contains([]string{"https", "http", "tel", "sms", "mailto"}, address.Scheme) {
			v.Add(fieldPrefix+"about.support", models.Msg("charter.error.link", "value", link.URL))
		}
	}
}

func (v *validation) permission(action Action, permission Permission) {
	path := "permissions." + string(action)
	if !slices.Contains(Actions(), action) {
		v.Add(fieldPrefix+path, models.Msg("charter.error.not_an_action"))
		return
	}
	for _, role := range permission.Roles {
		choice(v, path+".roles", role, action.Roles()...)
	}
	for _, condition := range permission.Conditions {
		choice(v, path+".conditions", condition, action.Conditions()...)
	}
	v.number(path+".verifications", permission.Verifications, 0, 100)
}

func (v *validation) decision(kind models.ProposalKind, decision Decision) {
	path := "decisions." + string(kind)
	choice(v, path, kind, models.ProposalKinds()...)
	choice(v, path+".decided_by", decision.DecidedBy, models.DecidedByMembers, models.DecidedByModerators)
	choice(v, path+".rule", decision.Rule, models.RuleMajority, models.RuleSupermajority, models.RuleConsent)
	v.number(path+".quorum", decision.Quorum, 0, 100_000)
	v.span(path+".delay", decision.Delay, 0, 30*Day)
	if !kind.Reserved() {
		v.span(path+".duration", decision.Duration, 10*Minute, 30*Day)
		return
	}
	v.span(path+".duration", decision.Duration, Day, 30*Day)
	if decision.DecidedBy != models.DecidedByMembers {
		v.Add(fieldPrefix+path+".decided_by", models.Msg("charter.error.members_decide"))
	}
	if decision.Rule != defaultRule(kind) {
		v.Add(fieldPrefix+path+".rule", models.Msg("charter.error.fixed_rule"))
	}
}

func (v *validation) content(content Content) {
	audiences := models.Audiences()
	choice(v, "content.widest_audience", content.WidestAudience, models.AudienceMembers, models.AudiencePublic)
	choice(v, "content.default_audience", content.DefaultAudience, audiences...)
	if slices.Index(audiences, content.DefaultAudience) > slices.Index(audiences, content.WidestAudience) {
		v.Add(fieldPrefix+"content.default_audience", models.Msg("charter.error.default_too_wide"))
	}
	for _, field := range content.RequiredFields {
		choice(v, "content.required_fields", field, ReportFields()...)
	}
	if content.ReportRetention != 0 {
		v.span("content.report_retention", content.ReportRetention, 30*Day, 100*Year)
	}
	if content.HistoryRetention != 0 {
		v.span("content.history_retention", content.HistoryRetention, Day, 100*Year)
	}
	v.span("content.review_interval", content.ReviewInterval, 7*Day, 10*Year)
	v.number("content.runs_per_day", content.RunsPerDay, 0, 100_000)
}

func (v *validation) span(path string, value, least, most Duration) {
	if value < least || value > most {
		v.Add(fieldPrefix+path, models.Msg("error.range").Phrase("least", least.Phrase()).Phrase("most", most.Phrase()))
	}
}

func (v *validation) number(path string, value, least, most int) {
	v.Between(fieldPrefix+path, value, least, most)
}

func choice[T ~string](v *validation, path string, value T, choices ...T) {
	models.OneOf(&v.Problems, fieldPrefix+path, value, choices)
}
