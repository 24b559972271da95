package charter

import (
	"net/url"
	"slices"

	"golang.org/x/text/language"

	"auditorium/models"
)

const (
	maxSupportLinks = 20
	maxContact      = 500
)

func (c Charter) survey() *survey {
	s := &survey{}
	s.about(c.About)
	one(s, "membership.admission", c.Membership.Admission, ByInvitation, ByApplication, OpenToAll)
	s.span("membership.tenure", c.Membership.Tenure, bounds{most: 30 * Day})
	s.number("membership.invitations_per_month", c.Membership.InvitationsPerMonth, 0, 1000)
	s.flag("membership.start_locked", c.Membership.StartLocked)
	for _, action := range Actions() {
		s.permission(action, c.Permissions[action])
	}
	for _, kind := range models.ProposalKinds() {
		s.decision(kind, c.Decisions[kind])
	}
	s.number("minority.backings", c.Minority.Backings, 1, 50)
	one(s, "minority.publication", c.Minority.Publication, ByBackers, ByVote)
	s.span("minority.notice", c.Minority.Notice, bounds{most: 30 * Day})
	s.number("moderation.seats", c.Moderation.Seats, 1, 25)
	s.span("moderation.term", c.Moderation.Term, bounds{least: 7 * Day, most: 4 * Year})
	s.number("moderation.jury_size", c.Moderation.JurySize, 1, 15)
	s.flag("moderation.edit_contacts", c.Moderation.EditContacts)
	s.content(c.Content)
	one(s, "federation.mode", c.Federation.Mode, FederationOpen, FederationAllowlist, FederationOff)
	s.flag("federation.approve_followers", c.Federation.ApproveFollowers)
	s.flag("federation.hold_replies", c.Federation.HoldReplies)
	s.flag("federation.show_following", c.Federation.ShowFollowing)
	s.number("retests.to_confirm", c.Retests.ToConfirm, 1, 100)
	s.number("retests.to_refute", c.Retests.ToRefute, 1, 100)
	s.number("studies.per_week", c.Studies.PerWeek, 0, 1000)
	s.number("studies.min_judges", c.Studies.MinJudges, 1, 100)
	return s
}

func (s *survey) about(about About) {
	s.problems.Required(Path("about.name").Field(), about.Name, models.MaxTitle)
	s.writing("about.name", InputLine, about.Name)
	s.prose("about.purpose", about.Purpose)
	s.prose("about.code_of_conduct", about.CodeOfConduct)
	s.prose("about.terms", about.Terms)
	s.writing("about.language", InputLine, about.Language)
	if tag, err := language.Parse(about.Language); about.Language != "" && (err != nil || tag.String() != about.Language) {
		s.problems.Add(Path("about.language").Field(), models.Msg("charter.error.language"))
	}

	const contact Path = "about.contact"
	s.writing(contact, InputLine, about.Contact)
	if s.problems.Optional(contact.Field(), about.Contact, maxContact) != "" && about.ContactURL() == "" {
		s.problems.Add(contact.Field(), models.Msg("contacts.error.contact"))
	}

	const support Path = "about.support"
	s.writing(support, InputLinks, LinesOf(about.Support))
	if len(about.Support) > maxSupportLinks {
		s.problems.Add(support.Field(), models.Msg("error.too_many").Int("limit", maxSupportLinks))
	}
	for _, link := range about.Support {
		s.problems.Required(support.Field(), link.Label, models.MaxTitle)
		s.problems.Optional(support.Field(), link.URL, models.MaxText)
		address, err := url.Parse(link.URL)
		if err != nil || address.Host+address.Opaque == "" || !slices.Contains([]string{"https", "http", "tel", "sms", "mailto"}, address.Scheme) {
			s.problems.Add(support.Field(), models.Msg("charter.error.link", "value", link.URL))
		}
	}
}

func (s *survey) prose(path Path, text string) {
	s.problems.Optional(path.Field(), text, models.MaxText)
	s.writing(path, InputProse, text)
}

// within surveys settings that are said in one sentence.
func (s *survey) within(heading models.Message, clause Clause, walk func()) {
	s.clauses, s.group = append(s.clauses, clause), heading
	walk()
	s.group = models.Message{}
}

func (s *survey) permission(action Action, permission Permission) {
	path := "permissions." + Path(action)
	heading := models.Msg("permission.heading").Phrase("action", action.Phrase())
	s.within(heading, Clause{Path: path, Sentence: permission.Sentence(action)}, func() {
		many(s, path+".roles", permission.Roles, action.Roles())
		many(s, path+".conditions", permission.Conditions, action.Conditions())
		s.number(path+".verifications", permission.Verifications, 0, 100)
	})
}

func (s *survey) decision(kind models.ProposalKind, decision Decision) {
	path := "decisions." + Path(kind)
	s.within(models.Named("proposal.kind", kind), Clause{Path: path, Sentence: decision.Sentence(kind)}, func() {
		shortest := 10 * Minute
		if kind.Reserved() {
			shortest = Day
			s.reserved(path, kind, decision)
		} else {
			one(s, path+".decided_by", decision.DecidedBy, models.DecidedByMembers, models.DecidedByModerators)
			one(s, path+".rule", decision.Rule, models.RuleMajority, models.RuleSupermajority, models.RuleConsent)
		}
		s.number(path+".quorum", decision.Quorum, 0, 100_000)
		s.span(path+".duration", decision.Duration, bounds{least: shortest, most: 30 * Day})
		s.span(path+".delay", decision.Delay, bounds{most: 30 * Day})
	})
}

// reserved holds a decision to the right that members' voice cannot be voted away.
func (s *survey) reserved(path Path, kind models.ProposalKind, decision Decision) {
	if decision.DecidedBy != models.DecidedByMembers {
		s.problems.Add((path + ".decided_by").Field(), models.Msg("charter.error.members_decide"))
	}
	if decision.Rule != defaultRule(kind) {
		s.problems.Add((path + ".rule").Field(), models.Msg("charter.error.fixed_rule"))
	}
}

func (s *survey) content(content Content) {
	const byDefault Path = "content.default_audience"
	audiences := models.Audiences()
	one(s, "content.widest_audience", content.WidestAudience, models.AudienceMembers, models.AudiencePublic)
	one(s, byDefault, content.DefaultAudience, audiences...)
	if content.DefaultAudience == models.AudiencePublic && content.WidestAudience == models.AudienceMembers {
		s.problems.Add(byDefault.Field(), models.Msg("charter.error.default_too_wide"))
	}
	many(s, "content.required_fields", content.RequiredFields, ReportFields())
	s.span("content.report_retention", content.ReportRetention, bounds{least: 30 * Day, most: 100 * Year, orForever: true})
	s.span("content.history_retention", content.HistoryRetention, bounds{least: Day, most: 100 * Year, orForever: true})
	s.span("content.review_interval", content.ReviewInterval, bounds{least: 7 * Day, most: 10 * Year})
	s.number("content.runs_per_day", content.RunsPerDay, 0, 100_000)
}
