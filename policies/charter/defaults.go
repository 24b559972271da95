package charter

import "auditorium/models"

// Default is the charter of an assembly, in which members decide everything by majority.
func Default(name string) Charter {
	return Charter{
		About:       About{Name: name, Support: []SupportLink{}},
		Membership:  Membership{Admission: ByInvitation, Tenure: 7 * Day, InvitationsPerMonth: 5, StartLocked: true},
		Permissions: defaultPermissions(),
		Decisions:   defaultDecisions(),
		Minority:    Minority{Backings: 5, Publication: ByBackers, Notice: 7 * Day},
		Moderation:  Moderation{Seats: 3, Term: Year, JurySize: 3, EditContacts: true},
		Content: Content{
			WidestAudience: models.AudiencePublic, DefaultAudience: models.AudienceMembers,
			RequiredFields: []ReportField{}, HistoryRetention: Year, ReviewInterval: Year, RunsPerDay: 50,
		},
		Federation: Federation{Mode: FederationOpen, HoldReplies: true},
		Retests:    Retests{ToConfirm: 2, ToRefute: 1},
		Studies:    Studies{PerWeek: 5, MinJudges: 3},
	}
}

func defaultPermissions() map[Action]Permission {
	permissions := map[Action]Permission{}
	for _, action := range Actions() {
		permissions[action] = Permission{Roles: []models.Role{models.RoleMember}, Conditions: []Condition{}}
	}
	permissions[EditDescription] = Permission{Roles: []models.Role{models.RoleMember}, Conditions: []Condition{IsAuthor}}
	permissions[ImportReports] = Permission{Roles: []models.Role{models.RoleModerator}, Conditions: []Condition{}}
	permissions[Subscribe] = Permission{Roles: []models.Role{models.RoleModerator}, Conditions: []Condition{}}
	permissions[WriteLetters] = Permission{Roles: []models.Role{models.RoleModerator}, Conditions: []Condition{}}
	return permissions
}

func defaultDecisions() map[models.ProposalKind]Decision {
	decisions := map[models.ProposalKind]Decision{}
	for _, kind := range models.ProposalKinds() {
		decision := Decision{DecidedBy: models.DecidedByMembers, Rule: defaultRule(kind), Duration: 3 * Day}
		if kind == models.AmendCharter {
			decision.Duration, decision.Delay = 7*Day, 7*Day
		}
		decisions[kind] = decision
	}
	return decisions
}

// defaultRule is also the only rule that a reserved kind may have.
func defaultRule(kind models.ProposalKind) models.Rule {
	if kind.Weighty() {
		return models.RuleSupermajority
	}
	return models.RuleMajority
}
