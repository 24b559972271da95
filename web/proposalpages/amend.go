package proposalpages

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"auditorium/governance/charters"
	"auditorium/governance/proposals"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies/charter"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// The fields by which the review page's one form says what it holds, and which button was pressed.
const (
	hasSettingsField = "has_settings"
	reviewAgainField = "review_again"
)

// sectionField names the one part of the charter that the form shows.
const sectionField = "section"

// review is an amendment as its author sees it before the vote opens.
type review struct {
	charters.Preview
	patch  json.RawMessage
	rule   string
	reason string
}

func (p CharterPages) prepare(r *page.Request) (proposals.Preparation, error) {
	return p.Proposals.Prepare(r.Context(), r.Actor, proposals.Intent{Kind: models.AmendCharter})
}

// base is the version from which the submitted form was filled, or else the one in force.
func (p CharterPages) base(r *page.Request) (charters.Edition, error) {
	version, err := r.Int("charter_version")
	if err != nil {
		return charters.Edition{}, err
	}
	return p.Charters.Edition(r.Context(), r.Actor, version)
}

func (p CharterPages) form(r *page.Request) error {
	if _, err := p.prepare(r); err != nil {
		return err
	}
	base, err := p.base(r)
	if err != nil {
		return err
	}
	section := charter.Section(cmp.Or(r.Form(sectionField), r.Query(sectionField)))
	if !slices.Contains(charter.Sections(), section) {
		if !r.Checked(hasSettingsField) {
			return r.Render(partsPage())
		}
		section = "" // A form of every part was refused.
	}
	return r.Render(amendPage(base.Version, section))
}

// typedPatch is the amendment that the submitted settings make.
func (p CharterPages) typedPatch(r *page.Request) (json.RawMessage, error) {
	base, err := p.base(r)
	if err != nil {
		return nil, err
	}
	return base.Patch(r.FormValues)
}

func (p CharterPages) preview(r *page.Request) error {
	patch, err := p.typedPatch(r)
	if err != nil {
		return err
	}
	return p.showReview(r, patch)
}

// requireReviewed refuses to open a vote on the reviewed patch when the settings under it have been changed since.
func (p CharterPages) requireReviewed(r *page.Request, reviewed json.RawMessage) error {
	if !r.Checked(hasSettingsField) {
		return nil
	}
	base, err := p.base(r)
	if err != nil {
		return err
	}
	typed, err := base.Patch(r.FormValues)
	if err != nil {
		return err
	}
	wanted, typedErr := base.Amend(typed)
	shown, shownErr := base.Amend(reviewed)
	if err := cmp.Or(typedErr, shownErr); err != nil || models.Same(wanted, shown) {
		return err
	}
	return models.Conflict(models.Msg("proposal.error.settings_changed"))
}

// reviewAfterRefusal shows the typed settings if they make an amendment, and otherwise the one last reviewed.
func (p CharterPages) reviewAfterRefusal(r *page.Request, reviewed json.RawMessage) error {
	if r.Checked(hasSettingsField) {
		if err := p.preview(r); !models.IsKind(err, models.KindInvalid) {
			return err
		}
	}
	return p.showReview(r, reviewed)
}

// showReview shows what a patch would do to the charter in force, which may be newer than the one that it was written for.
func (p CharterPages) showReview(r *page.Request, patch json.RawMessage) error {
	preparation, err := p.prepare(r)
	if err != nil {
		return err
	}
	preview, err := p.Charters.Preview(r.Context(), r.Actor, charters.Amendment{Charter: patch})
	if err != nil {
		return err
	}
	return r.Render(reviewPage(review{Preview: preview, patch: patch, rule: preparation.Rule, reason: r.Form("reason")}))
}

// settingGroup is settings that stand together in the form, under a heading if they have one.
type settingGroup struct {
	heading  models.Message
	settings []charter.Setting
}

func groupSettings(settings []charter.Setting, section charter.Section) []settingGroup {
	var groups []settingGroup
	for _, setting := range settings {
		if setting.Path.Section() != section {
			continue
		}
		if len(groups) == 0 || !models.Same(groups[len(groups)-1].heading, setting.Group) {
			groups = append(groups, settingGroup{heading: setting.Group})
		}
		last := &groups[len(groups)-1]
		last.settings = append(last.settings, setting)
	}
	return groups
}

// refused reports whether the page shows a problem with one of the settings, whose fold must then be open.
func refused(ctx context.Context, groups ...settingGroup) bool {
	refusal := ui.Current(ctx).Refusal
	return refusal != nil && slices.ContainsFunc(refusal.Fields, func(problem models.FieldError) bool {
		return slices.ContainsFunc(groups, func(c settingGroup) bool {
			return slices.ContainsFunc(c.settings, func(s charter.Setting) bool { return s.Path.Field() == problem.Field })
		})
	})
}

func fieldOf(setting charter.Setting) ui.Field {
	field := ui.Field{Name: setting.Path.Field(), Label: setting.Label, Values: setting.Values}
	switch setting.Input {
	case charter.InputLinks:
		field.Hint = "charter.hint.links"
	case charter.InputNumber:
		least, most := strconv.Itoa(setting.Least), strconv.Itoa(setting.Most)
		field.Hint, field.Args = "charter.hint.number", []string{"least", least, "most", most}
		field.Attrs = map[string]string{"min": least, "max": most}
	}
	return field
}

func choicesOf(ctx context.Context, setting charter.Setting) []ui.Choice {
	choices := make([]ui.Choice, len(setting.Options))
	for i, option := range setting.Options {
		choices[i] = ui.Choice{Value: option.Value, Text: i18n.M(ctx, option.Label)}
	}
	return choices
}
