package examples

import (
	"context"
	"slices"
	"strings"
	"time"

	"auditorium/audit/catalog"
	"auditorium/audit/workbench"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// builtInCursor starts a cursor that names the next built-in example. Any other cursor is among the community's.
const builtInCursor = "built-in."

// Service offers the built-in examples and the community's own.
type Service struct {
	DB      *database.DB
	Site    models.Site
	Policy  *policies.Policy
	Runs    *workbench.Service
	BuiltIn []Example
}

// Filter narrows a list of examples.
type Filter struct {
	Modality models.Modality `query:"modality" enum:"text,image"`
	Tag      models.Tag      `query:"tag"`
}

func (f Filter) keeps(e Example) bool {
	return (f.Modality == "" || e.Modality == f.Modality) && (f.Tag == "" || slices.Contains(e.Tags(), catalog.Normalize(f.Tag)))
}

// Get is one example.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Example, error) {
	if i := slices.IndexFunc(s.BuiltIn, func(e Example) bool { return e.ID == string(id) }); i >= 0 {
		return s.located(s.BuiltIn[i]), nil
	}
	tx := s.DB.Read(ctx)
	rows, err := database.All[models.Example](policies.Examples(tx, actor).Where("id = ?", id))
	if err != nil {
		return Example{}, err
	}
	return database.Only(s.views(tx, actor, rows))
}

// List is the community's examples, newest first, and then the built-in ones. Visitors see only the latter.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Example], error) {
	var page models.Page[Example]
	from, inBuiltIn := strings.CutPrefix(string(paging.After), builtInCursor)
	if !inBuiltIn {
		var err error
		if page, err = s.communityPage(s.DB.Read(ctx), actor, filter, paging); err != nil || page.Next != "" {
			return page, err
		}
	}
	start := slices.IndexFunc(s.BuiltIn, func(e Example) bool { return !inBuiltIn || e.ID == from })
	if start < 0 {
		return page, models.Invalid("after", models.Msg("error.bad_cursor"))
	}
	for _, example := range s.BuiltIn[start:] {
		if !filter.keeps(example) {
			continue
		}
		if len(page.Items) == paging.Size() {
			page.Next = models.Cursor(builtInCursor + example.ID)
			break
		}
		page.Items = append(page.Items, s.located(example))
	}
	return page, nil
}

// communityPage reads on until something passes the filter, so that only the last page can be empty.
func (s *Service) communityPage(tx *database.Tx, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Example], error) {
	order := database.Order[models.Example]{Table: "examples", Key: func(e models.Example) (time.Time, models.ID) { return e.CreatedAt, e.ID }}
	for {
		page, err := database.List(policies.Examples(tx, actor), order, paging, func(rows []models.Example) ([]Example, error) {
			return s.views(tx, actor, rows)
		})
		page.Items = slices.DeleteFunc(page.Items, func(e Example) bool { return !filter.keeps(e) })
		if err != nil || len(page.Items) > 0 || page.Next == "" {
			return page, err
		}
		paging.After = page.Next
	}
}

func (s *Service) views(tx *database.Tx, actor models.Actor, rows []models.Example) ([]Example, error) {
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(row models.Example) Example {
		return s.located(Example{
			ID: string(row.ID), Title: row.Title, Modality: row.Modality, Prompts: row.Prompts, Fillers: row.Fillers,
			Basis: BasisCommunity, Why: row.Why, Nudge: row.Nudge, HarmTags: row.HarmTags, GroupTags: row.GroupTags,
			Evidence: row.Evidence, Graphic: row.Graphic, Byline: new(bylines.Of(row.Authorship)), Hidden: row.Moderation == models.ModerationHidden,
		})
	}), err
}

func (s *Service) located(e Example) Example {
	e.URL = s.Site.URL(models.ExamplePath(e.ID))
	return e
}
