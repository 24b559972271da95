package proposalpages

import (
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

// review is an amendment as its author sees it before the vote opens.
type review struct {
	charters.Preview
	patch json.RawMessage
	rule  string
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
	return r.Render(amendPage(base.Version, charter.Section(r.Query("section"))))
}

func (p CharterPages) preview(r *page.Request) error {
	base, err := p.base(r)
	if err != nil {
		return err
	}
	patch, err := base.Patch(r.FormValues)
	if err != nil {
		return err
	}
	return p.Review(r, patch)
}

// Review shows what a patch would do to the charter in force, which may be newer than the one that it was written for.
func (p CharterPages) Review(r *page.Request, patch json.RawMessage) error {
	preparation, err := p.prepare(r)
	if err != nil {
		return err
	}
	preview, err := p.Charters.Preview(r.Context(), r.Actor, charters.Amendment{Charter: patch})
	if err != nil {
		return err
	}
	return r.Render(reviewPage(review{Preview: preview, patch: patch, rule: preparation.Rule}))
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
