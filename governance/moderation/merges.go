package moderation

import (
	"cmp"
	"context"

	"auditorium/audit/catalog"
	"auditorium/audit/reports"
	"auditorium/governance/ledger"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Merger asks that two names for one system, or for one tag, be filed together.
type Merger struct {
	Kind      models.MergeKind `json:"kind" doc:"system or tag."`
	Duplicate string           `json:"duplicate"`
	Original  string           `json:"original"`
	Reason    string           `json:"reason"`
}

// MergeContent declares merges, which can be appealed like any act but are nothing to complain about.
func MergeContent() content.Kind {
	return content.Kind{
		Name: models.TargetMerge, Table: "merges", Path: func(_, _ models.ID) string { return "/reports" },
		Text:       content.Text{Columns: "t.duplicate || ' → ' || t.original AS title, 'visible' AS moderation"},
		Moderation: content.Moderation{Authorless: true},
	}
}

// Names is what shared reports are filed under.
type Names struct {
	Systems []string `json:"systems"`
	Tags    []string `json:"tags"`
}

// Names lists what a moderator could merge.
func (s *Service) Names(ctx context.Context, actor models.Actor) (Names, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return Names{}, err
	}
	tx := s.DB.Read(ctx)
	anyMember := models.Actor{Role: models.RoleMember}
	systems, systemsErr := database.Column[string](policies.Reports(tx, anyMember).Distinct().Order("system_id"), "system_id")
	tags, tagsErr := database.Column[string](tx.Model(&models.ReportTag{}).Distinct().Order("tag").
		Where("report_id IN (?)", policies.Reports(tx, anyMember).Select("reports.id")), "tag")
	return Names{Systems: systems, Tags: tags}, cmp.Or(systemsErr, tagsErr)
}

// Merge files reports that use the duplicate with those that use the original. Like any act it can be lifted or appealed.
// It answers the same whether or not any report uses either name, since private ones may.
func (s *Service) Merge(ctx context.Context, actor models.Actor, merger Merger) (Act, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return Act{}, err
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Act, error) {
		earlier, err := catalog.LoadMerges(tx)
		if err != nil {
			return Act{}, err
		}
		var problems models.Problems
		merge := merger.check(&problems, earlier)
		act := models.ModerationAct{
			Kind: models.ActMerge, TargetRef: models.TargetRef{TargetKind: models.TargetMerge, TargetID: merge.ID},
			Common: true, Grounds: ledger.Digest(string(merge.Kind), merge.Duplicate, merge.Original),
			ModeratorID: actor.ID, Reason: problems.Required("reason", merger.Reason, models.MaxText),
		}
		if err := problems.Err(); err != nil {
			return Act{}, err
		}
		if err := tx.Create(&merge).Error; err != nil {
			return Act{}, err
		}
		if err := s.putInForce(tx, &act); err != nil {
			return Act{}, err
		}
		return s.view(tx, actor, act)
	})
}

func (m Merger) check(problems *models.Problems, earlier catalog.Merges) models.Merge {
	models.OneOf(problems, "kind", m.Kind, []models.MergeKind{models.MergeSystems, models.MergeTags})
	duplicate, builtIn := m.filedName(problems.Required("duplicate", m.Duplicate, models.MaxTitle))
	original, _ := m.filedName(problems.Required("original", m.Original, models.MaxTitle))
	switch {
	case problems.Err() != nil:
	case builtIn:
		problems.Add("duplicate", models.Msg("moderation.error.built_in"))
	case earlier.Original(m.Kind, duplicate) != duplicate:
		problems.Add("duplicate", models.Msg("moderation.error.merged"))
	case earlier.Original(m.Kind, original) == duplicate:
		problems.Add("original", models.Msg("moderation.error.same"))
	}
	return models.Merge{ID: models.NewID(), Kind: m.Kind, Duplicate: duplicate, Original: original}
}

// filedName is a name as it is filed, and whether every instance shares it.
func (m Merger) filedName(name string) (filed string, builtIn bool) {
	if m.Kind == models.MergeTags {
		tag := catalog.Normalize(models.Tag(name))
		return string(tag), catalog.BuiltIn(tag)
	}
	system := catalog.Resolve(name)
	return string(system.ID), system.Developer != ""
}

func (s *Service) applyToMerge(tx *database.Tx, act models.ModerationAct) error {
	before, err := catalog.LoadMerges(tx)
	if err != nil {
		return err
	}
	merge, err := database.One[models.Merge](tx.Where("id = ?", act.TargetID))
	if err != nil {
		return err
	}
	if err := tx.Model(&merge).Update("in_force", act.State == models.ActInForce).Error; err != nil {
		return err
	}
	if err := reports.Refile(tx, merge.Kind, before.Original(merge.Kind, merge.Duplicate)); err != nil {
		return err
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{})
}
