package charter

import "auditorium/models"

// Preset is a charter to start from.
type Preset string

// The presets.
const (
	// Assembly is the defaults.
	Assembly Preset = "assembly"
	// Stewards leaves everyday matters to the elected moderators.
	Stewards Preset = "stewards"
	// Consent passes an everyday proposal unless someone objects.
	Consent Preset = "consent"
	// Workshop has votes that fit in a lesson.
	Workshop Preset = "workshop"
	// Desk is an AI team's own instance, which follows communities.
	Desk Preset = "desk"
)

// Presets lists every Preset.
func Presets() []Preset { return []Preset{Assembly, Stewards, Consent, Workshop, Desk} }

// Charter is the preset's rules for a community of the given name.
func (p Preset) Charter(name string) Charter {
	c := Default(name)
	for kind, decision := range c.Decisions {
		switch {
		case p == Stewards && kind.Everyday():
			decision.DecidedBy = models.DecidedByModerators
		case p == Consent && kind.Everyday():
			decision.Rule = models.RuleConsent
		case p == Workshop && kind.Reserved():
			decision.Duration, decision.Delay = Day, 0
		case p == Workshop:
			decision.Duration = 10 * Minute
		}
		c.Decisions[kind] = decision
	}
	if p == Workshop {
		c.Membership.Tenure, c.Minority.Notice = 0, 10*Minute
	}
	if p == Desk {
		for _, action := range []Action{FileReport, ImportReports, WriteDescription} {
			c.Permissions[action] = Permission{}
		}
		c.Permissions[Subscribe] = Permission{Roles: []models.Role{models.RoleMember}}
		c.Federation.ApproveFollowers = true
	}
	return c.tidy()
}

// IsDesk reports whether nobody may file a report, as on an AI team's own instance.
func (c Charter) IsDesk() bool { return len(c.Permissions[FileReport].Roles) == 0 }
