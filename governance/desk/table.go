package desk

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// maxTeammates bounds the owners that are offered. Any member can be given a finding.
const maxTeammates = 200

// Nobody stands for no owner in a WorkFilter.
const Nobody models.ID = "none"

// WorkFilter narrows findings by the team's work on them. For anyone but a member, all are open and in no group.
type WorkFilter struct {
	State     WorkState `query:"state" doc:"open, working or closed."`
	Owner     models.ID `query:"owner" doc:"A member's id, or none."`
	TeamGroup string    `query:"team_group" doc:"The name of one of the team's groups."`
}

func (f WorkFilter) passes(work *Work) bool {
	return (f.State == "" || f.State == work.State) && (f.Owner == "" || f.Owner == cmp.Or(work.Owner.ID, Nobody)) &&
		(f.TeamGroup == "" || f.TeamGroup == work.Group)
}

// TableQuery chooses and orders the rows of the table.
type TableQuery struct {
	findings.Filter
	WorkFilter
	Sort    Column `query:"sort" doc:"date (the default), title, community, system, severity, dissent, state, owner or group."`
	Reverse bool   `query:"reverse"`
	models.Paging
}

func (q TableQuery) check() error {
	var problems models.Problems
	models.OneOf(&problems, "sort", cmp.Or(q.Sort, ByDate), Columns())
	models.OneOf(&problems, "state", cmp.Or(q.State, Open), WorkStates())
	return cmp.Or(q.Check(), problems.Err())
}

// TableRow is a finding in the table.
type TableRow struct {
	findings.Summary
	Work *Work `json:"work,omitempty" doc:"For members only."`
}

// Table is one page of findings in the reader's order.
type Table struct {
	Total int `json:"total"`
	Team
	Items []TableRow    `json:"items"`
	Next  models.Cursor `json:"next" nullable:"true"`
}

// Team is what members can choose from when they change a finding.
type Team struct {
	Teammates []Teammate  `json:"teammates" doc:"For members: the caller, and then up to 199 others."`
	Groups    []TeamGroup `json:"groups" doc:"For members."`
}

// TeamGroup is a set of findings that the team has put under one name. It lasts while it has any.
type TeamGroup struct {
	Name     string `json:"name"`
	Findings int    `json:"findings"`
}

// Table lists findings with the team's work on each. With no filter it leaves none out, closed or a minority's.
func (s *Service) Table(ctx context.Context, actor models.Actor, query TableQuery) (Table, error) {
	if err := query.check(); err != nil {
		return Table{}, err
	}
	index, err := s.Findings.Index(ctx)
	if err != nil {
		return Table{}, err
	}
	tx := s.DB.Read(ctx)
	// Notes can be long, so only those of the page are read.
	work, err := readWork(tx, policies.DeskFields(tx, actor).Where("name NOT IN ('note', 'ticket')"))
	if err != nil {
		return Table{}, err
	}
	sorted := query.arrange(index.Matching(query.Filter), work)
	page, err := findings.PageOf(sorted, query.Paging, func(p placed) findings.Place { return p.place }, nil)
	if err != nil {
		return Table{}, err
	}
	table := Table{Total: len(sorted), Next: page.Next}
	if table.Items, err = withWork(tx, actor, lists.Map(page.Items, func(p placed) *findings.Summary { return p.Summary })); err != nil {
		return Table{}, err
	}
	table.Team, err = readTeam(tx, actor)
	return table, err
}

func withWork(tx *database.Tx, actor models.Actor, summaries []*findings.Summary) ([]TableRow, error) {
	ids := lists.Map(summaries, func(f *findings.Summary) models.ID { return f.ID })
	work, err := readWork(tx, policies.DeskFields(tx, actor).Where("finding_id IN ?", ids))
	return lists.Map(summaries, func(f *findings.Summary) TableRow {
		row := TableRow{Summary: *f}
		if actor.IsMember() {
			row.Work = work.of(f.ID)
		}
		return row
	}), err
}

func readTeam(tx *database.Tx, actor models.Actor) (team Team, err error) {
	if !actor.IsMember() {
		return team, nil
	}
	others, err := database.All[Teammate](policies.Members(tx).Select("id", "handle").Where("members.id <> ?", actor.ID).Order("handle_key").Limit(maxTeammates - 1))
	if err != nil {
		return team, err
	}
	team.Teammates = append([]Teammate{{ID: actor.ID, Handle: actor.Handle}}, others...)
	sizes, err := database.CountBy[string](policies.DeskFields(tx, actor).
		Where("name = 'group' AND finding_id IN (?)", policies.Findings(tx).Select("findings.id")), "value")
	team.Groups = lists.Map(slices.Sorted(maps.Keys(sizes)), func(name string) TeamGroup { return TeamGroup{Name: name, Findings: sizes[name]} })
	return team, err
}

// Workpaper is one finding as a team works on it.
type Workpaper struct {
	TableRow
	Team
	Issue string `json:"issue" doc:"The finding in Markdown, for an issue tracker. It holds nothing of the team's."`
}

// Workpaper reads the work on one finding.
func (s *Service) Workpaper(ctx context.Context, actor models.Actor, id models.ID) (Workpaper, error) {
	finding, err := s.Findings.Outline(ctx, id)
	if err != nil {
		return Workpaper{}, err
	}
	tx := s.DB.Read(ctx)
	merges, err := catalog.LoadMerges(tx)
	if err != nil {
		return Workpaper{}, err
	}
	paper := Workpaper{Issue: issue(ctx, finding)}
	if paper.TableRow, err = database.Only(withWork(tx, actor, []*findings.Summary{findings.Summarise(finding, merges)})); err != nil {
		return Workpaper{}, err
	}
	paper.Team, err = readTeam(tx, actor)
	return paper, err
}
