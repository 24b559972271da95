package charter

import (
	"slices"

	"auditorium/models"
)

// Change is one clause as it was and as it would be.
type Change struct{ Before, After Clause }

// Changes lists the clauses that differ between two charters.
func Changes(before, after Charter) []Change {
	var changes []Change
	amended := after.Clauses()
	for i, clause := range before.Clauses() {
		if !models.Same(clause, amended[i]) {
			changes = append(changes, Change{clause, amended[i]})
		}
	}
	return changes
}

// Group is people whom every charter treats alike.
type Group string

// The groups.
const (
	Newcomers          Group = "newcomers"
	EstablishedMembers Group = "established"
	Moderators         Group = "moderators"
	Practitioners      Group = "practitioners"
)

// Groups lists every Group.
func Groups() []Group { return []Group{Newcomers, EstablishedMembers, Moderators, Practitioners} }

// Admits reports whether the permission reaches the group, leaving aside authorship and verifications.
func (p Permission) Admits(group Group) bool {
	member, unconditional := slices.Contains(p.Roles, models.RoleMember), !slices.Contains(p.Conditions, Established)
	switch group {
	case Newcomers:
		return member && unconditional
	case EstablishedMembers:
		return member
	case Moderators:
		return member || slices.Contains(p.Roles, models.RoleModerator)
	default:
		return slices.Contains(p.Roles, models.RolePractitioner) && unconditional
	}
}

// Effect is an ability that some groups gain or lose.
type Effect struct {
	Gained  bool
	Groups  []Group
	Ability models.Message
}

// Sentence says the effect in plain words.
func (e Effect) Sentence() models.Message {
	sentence := models.Msg("effect.lost")
	if e.Gained {
		sentence = models.Msg("effect.gained")
	}
	groups := make([]models.Message, len(e.Groups))
	for i, group := range e.Groups {
		groups[i] = models.Named("effect.group", group)
	}
	return sentence.Phrase("groups", groups...).Phrase("ability", e.Ability)
}

// Effects lists who would gain or lose which ability.
func Effects(before, after Charter) []Effect {
	var found effects
	for _, action := range Actions() {
		found.ofPermission(action, before.Permissions[action], after.Permissions[action])
	}
	for _, kind := range models.ProposalKinds() {
		if is := after.Decisions[kind].DecidedBy; is != before.Decisions[kind].DecidedBy {
			ability := models.Msg("effect.decide").Phrase("matter", models.Named("decision.matter", kind))
			found.add(is == models.DecidedByMembers, ability, EstablishedMembers)
		}
	}
	if is := after.Content.WidestAudience; is != before.Content.WidestAudience {
		found.add(is == models.AudiencePublic, models.Msg("effect.public_reports"), Newcomers, EstablishedMembers, Moderators)
	}
	if is := after.Minority.Publication; is != before.Minority.Publication {
		found.add(is == ByBackers, models.Msg("effect.minority"), EstablishedMembers, Moderators)
	}
	return found
}

type effects []Effect

func (e *effects) add(gained bool, ability models.Message, groups ...Group) {
	if len(groups) > 0 {
		*e = append(*e, Effect{Gained: gained, Groups: groups, Ability: ability})
	}
}

func (e *effects) ofPermission(action Action, was, is Permission) {
	admitted := func(before, after bool) []Group {
		return slices.DeleteFunc(Groups(), func(g Group) bool { return was.Admits(g) != before || is.Admits(g) != after })
	}
	e.add(false, action.Phrase(), admitted(true, false)...)
	e.add(true, action.Phrase(), admitted(false, true)...)
	kept := admitted(true, true)
	if ownOnly := slices.Contains(is.Conditions, IsAuthor); ownOnly != slices.Contains(was.Conditions, IsAuthor) {
		e.add(!ownOnly, models.Msg("effect.of_others").Phrase("action", action.Phrase()), kept...)
	}
	if is.Verifications != was.Verifications {
		unverified := models.Msg("effect.unverified").Phrase("action", action.Phrase()).Count(max(is.Verifications, was.Verifications))
		e.add(is.Verifications < was.Verifications, unverified, kept...)
	}
}
