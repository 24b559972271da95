package policies

import (
	"slices"
	"strconv"

	"github.com/casbin/casbin/v2"
	"github.com/casbin/casbin/v2/model"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// A policy line gives a role an action on content of one audience. Its conditions are "true" where they are required.
const casbinModel = `
[request_definition]
r = role, action, audience, established, author

[policy_definition]
p = role, action, audience, established, author

[role_definition]
g = _, _

[policy_effect]
e = some(where (p.eft == allow))

[matchers]
m = r.action == p.action && r.audience == p.audience && g(r.role, p.role) && \
    (p.established == "false" || r.established == "true") && (p.author == "false" || r.author == "true")
`

const (
	read      charter.Action  = "read"
	noContent models.Audience = "none"
)

// Rules is one version of the charter, compiled. It is shared between requests and must not be changed.
type Rules struct {
	Version int
	charter.Charter
	enforcer *casbin.Enforcer
}

// Subject is the content that an action is taken on. It is zero for an action that makes something new.
type Subject struct {
	Audience models.Audience
	Author   models.ID
}

// Compile builds the enforcer for a charter.
func Compile(version int, document charter.Charter) (*Rules, error) {
	definition, err := model.NewModelFromString(casbinModel)
	if err != nil {
		return nil, err
	}
	enforcer, err := casbin.NewEnforcer(definition)
	if err != nil {
		return nil, err
	}
	if _, err := enforcer.AddGroupingPolicy(string(models.RoleModerator), string(models.RoleMember)); err != nil {
		return nil, err
	}
	if _, err := enforcer.AddPoliciesEx(policyLines(document)); err != nil {
		return nil, err
	}
	return &Rules{Version: version, Charter: document, enforcer: enforcer}, nil
}

func policyLines(document charter.Charter) [][]string {
	var lines [][]string
	for _, role := range []models.Role{models.RoleVisitor, models.RolePractitioner, models.RoleMember} {
		for _, audience := range models.Audiences() {
			lines = append(lines, line(role, read, audience, false, !slices.Contains(openTo(role), audience)))
		}
	}
	for action, permission := range document.Permissions {
		established := slices.Contains(permission.Conditions, charter.Established)
		author := slices.Contains(permission.Conditions, charter.IsAuthor)
		for _, role := range permission.Roles {
			lines = append(lines, line(role, action, noContent, established, author))
		}
	}
	return lines
}

func line(role models.Role, action charter.Action, audience models.Audience, established, author bool) []string {
	return []string{string(role), string(action), string(audience), strconv.FormatBool(established), strconv.FormatBool(author)}
}

// MayRead reports whether the subject's audience includes the actor. The scopes say the same in SQL.
func (r *Rules) MayRead(actor models.Actor, subject Subject) (bool, error) {
	return r.enforce(actor, read, subject.Audience, subject)
}

// Authorize refuses an action that the actor may not take, naming the rule.
func (r *Rules) Authorize(tx *database.Tx, actor models.Actor, action charter.Action, subject Subject) error {
	if err := RequireGoodStanding(actor); err != nil {
		return err
	}
	if subject.Audience != "" {
		if visible, err := r.MayRead(actor, subject); err != nil {
			return err
		} else if !visible {
			return models.NotFound()
		}
	}
	permission := r.Permissions[action]
	allowed, err := r.enforce(actor, action, noContent, subject)
	if allowed && permission.Verifications > 0 {
		var verified int
		verified, err = database.Count(tx.Table("verifications").Where("member_id = ?", actor.ID))
		allowed = verified >= permission.Verifications
	}
	if err != nil || allowed {
		return err
	}
	return r.Refusal(permission.Sentence(action))
}

// Refusal is the error for breaking the given rule of this charter.
func (r *Rules) Refusal(rule models.Message) error {
	return models.Forbidden(models.Msg("charter.refuses").Int("version", r.Version).Phrase("rule", rule))
}

func (r *Rules) enforce(actor models.Actor, action charter.Action, audience models.Audience, subject Subject) (bool, error) {
	role := actor.Role
	if role == "" {
		role = models.RoleVisitor
	}
	request := line(role, action, audience, actor.Established, actor.SignedIn() && subject.Author == actor.ID)
	return r.enforcer.Enforce(request[0], request[1], request[2], request[3], request[4])
}
