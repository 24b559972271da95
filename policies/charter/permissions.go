package charter

import "auditorium/models"

// Action is something that the charter may allow or refuse.
type Action string

// The actions. Voting, proposing an amendment or a recall, appealing and leaving are rights, and so are not among them.
const (
	FileReport       Action = "file_report"
	Comment          Action = "comment"
	Verify           Action = "verify"
	WriteDescription Action = "write_description"
	EditDescription  Action = "edit_description"
	Dissent          Action = "dissent"
	Propose          Action = "propose"
	Invite           Action = "invite"
	RunModels        Action = "run_models"
	AddExample       Action = "add_example"
	StartDrive       Action = "start_drive"
	WriteLetters     Action = "write_letters"
	ImportReports    Action = "import_reports"
	Subscribe        Action = "subscribe"
)

// Actions lists every Action.
func Actions() []Action {
	return []Action{
		FileReport, Comment, Verify, WriteDescription, EditDescription, Dissent,
		Propose, Invite, RunModels, AddExample, StartDrive, ImportReports, Subscribe, WriteLetters,
	}
}

// Phrase says the action as it follows "may": "write descriptions".
func (a Action) Phrase() models.Message { return models.Named("permission.action", a) }

// Roles lists those to whom the charter can give the action. Guests can at most comment and verify.
func (a Action) Roles() []models.Role {
	roles := []models.Role{models.RoleMember, models.RoleModerator}
	if a == Comment || a == Verify {
		roles = append(roles, models.RolePractitioner)
	}
	return roles
}

// Conditions lists those that make sense for the action.
func (a Action) Conditions() []Condition {
	if a == EditDescription {
		return []Condition{Established, IsAuthor}
	}
	return []Condition{Established}
}

// Condition narrows a permission.
type Condition string

// The conditions.
const (
	Established Condition = "established"
	IsAuthor    Condition = "author"
)

// Permission gives an action to roles, under all of its conditions. What members may do, moderators may.
type Permission struct {
	Roles      []models.Role `json:"roles"`
	Conditions []Condition   `json:"conditions"`
	// Verifications is how many reports someone must have verified first.
	Verifications int `json:"verifications"`
}

// Sentence says in plain words who may take the action.
func (p Permission) Sentence(action Action) models.Message {
	var roles, conditions []models.Message
	for _, role := range p.Roles {
		roles = append(roles, models.Named("permission.role", role))
	}
	for _, condition := range p.Conditions {
		conditions = append(conditions, models.Named("permission.condition", condition))
	}
	if p.Verifications > 0 {
		conditions = append(conditions, models.Msg("permission.verifications").Count(p.Verifications))
	}
	sentence := models.Msg("permission.given")
	switch {
	case len(roles) == 0 && len(conditions) > 0: // Said, so that no amendment changes them unseen.
		sentence = models.Msg("permission.given_to_nobody_if").Phrase("conditions", conditions...)
	case len(roles) == 0:
		sentence = models.Msg("permission.given_to_nobody")
	case len(conditions) > 0:
		sentence = models.Msg("permission.given_if").Phrase("conditions", conditions...)
	}
	return sentence.Phrase("roles", roles...).Phrase("action", action.Phrase())
}
