package home

import (
	"cmp"
	"context"
	"slices"

	"auditorium/governance/members"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Guide is a part of home that is there until its reader puts it away.
type Guide string

// The guides.
const (
	GuideWelcome   Guide = "welcome"
	GuideChecklist Guide = "checklist"
)

// Dismissal puts a guide away.
type Dismissal struct {
	Guide Guide `json:"guide" doc:"welcome or checklist."`
}

// Step is one line of a new moderator's checklist. It is ticked by what has happened, and not by hand.
type Step struct {
	Text string `json:"text"`
	Why  string `json:"why"`
	Done bool   `json:"done"`
	URL  string `json:"url"`
	Path string `json:"-"`
}

// Dismiss takes a guide off the actor's home.
func (s *Service) Dismiss(ctx context.Context, actor models.Actor, dismissal Dismissal) error {
	var problems models.Problems
	models.OneOf(&problems, "guide", dismissal.Guide, []Guide{GuideWelcome, GuideChecklist})
	if err := cmp.Or(policies.RequireAccount(actor), problems.Err()); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return members.DismissGuide(tx, actor.ID, string(dismissal.Guide))
	})
}

func (s *Service) checklist(tx *database.Tx, account models.Member, rules charter.Charter) ([]Step, error) {
	codes, codesErr := database.Exists(tx.Model(&models.RecoveryCode{}).Where("member_id = ?", account.ID))
	company, companyErr := database.Exists(policies.Members(tx).Where("id <> ?", account.ID))
	colleague, colleagueErr := database.Exists(policies.Moderators(tx).Where("id <> ?", account.ID))
	following, followingErr := database.Exists(tx.Model(&models.Subscription{}))
	step := func(name, path string, done bool) Step {
		text := models.Named("home.step", name)
		return Step{Text: i18n.M(tx.Context(), text), Why: i18n.T(tx.Context(), text.Key+".why"), Done: done, URL: s.Site.URL(path), Path: path}
	}
	contacts := "/charter"
	if rules.Moderation.EditContacts {
		contacts = models.EditContactsPath
	}
	steps := []Step{
		step("account", "/me", account.PasswordHash != "" && codes),
		step("conduct", "/charter", rules.About.CodeOfConduct != ""),
		step("support", contacts, len(rules.About.Support) > 0 && rules.About.Contact != ""),
		step("invite", "/invitations", company),
	}
	if rules.Moderation.Seats > 1 {
		steps = append(steps, step("colleague", "/proposals/new?kind="+string(models.ElectModerators), colleague))
	}
	if rules.Federation.Mode != charter.FederationOff {
		steps = append(steps, step("follow", models.SubscriptionsPath, following))
	}
	if !slices.ContainsFunc(steps, func(step Step) bool { return !step.Done }) {
		steps = nil
	}
	return steps, cmp.Or(codesErr, companyErr, colleagueErr, followingErr)
}
