package deskpages

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"auditorium/governance/desk"
	"auditorium/governance/dossier"
	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

const bulkPath = "/desk/findings"

type tableView struct {
	desk.Table
	query desk.TableQuery
	// team is set for members, and allChosen by the link that ticks every row without JavaScript.
	team, allChosen bool
}

func (p Pages) table(r *page.Request) (err error) {
	view := tableView{team: r.Actor.IsMember(), allChosen: r.Query("all") == ui.Checked, query: desk.TableQuery{
		Filter:     findings.ReadFilter(r.Query),
		WorkFilter: desk.WorkFilter{State: desk.WorkState(r.Query("state")), Owner: models.ID(r.Query("owner")), TeamGroup: r.Query("team_group")},
		Sort:       cmp.Or(desk.Column(r.Query("sort")), desk.ByDate), Reverse: r.Query("reverse") == ui.Checked,
		Paging: models.Paging{After: r.Paging().After, Limit: models.MaxPageSize},
	}}
	if view.Table, err = p.Desk.Table(r.Context(), r.Actor, view.query); err != nil {
		return err
	}
	return r.Render(tablePage(view))
}

// changeMany leaves alone each field that was left blank.
func (p Pages) changeMany(r *page.Request) error {
	if r.Checked("dossier") {
		return toDossier(r)
	}
	change := desk.WorkChange{
		State: filled[desk.WorkState](r, "state"), Owner: filled[models.ID](r, "owner"),
		Group: filled[string](r, "group"), Note: filled[string](r, "note"), Ticket: filled[string](r, "ticket"),
	}
	if models.ID(r.Form("owner")) == desk.Nobody {
		change.Owner = new(models.ID)
	}
	if r.Checked("ungroup") && change.Group == nil {
		change.Group = new(string)
	}
	if change == (desk.WorkChange{}) {
		return models.Invalid("state", models.Msg("desk.error.no_change"))
	}
	changed, err := p.Desk.Change(r.Context(), r.Actor, desk.BulkChange{Findings: page.FormAs[models.ID](r, "findings"), WorkChange: change})
	if err != nil {
		return err
	}
	return r.DoneWith(withoutTicks(r.Referrer(models.DeskTablePath)), models.Msg("desk.changed").Count(changed.Findings))
}

// toDossier leads to a dossier of the ticked findings.
func toDossier(r *page.Request) error {
	switch ticked := r.FormValues("findings"); {
	case len(ticked) == 0:
		return models.Invalid("findings", models.Msg("desk.error.none_chosen"))
	case len(ticked) > dossier.MaxFindings:
		return models.Invalid("findings", models.Msg("dossier.error.too_many").Int("limit", dossier.MaxFindings))
	default:
		return r.Redirect(models.DossierPath + "?" + url.Values{"finding": ticked}.Encode())
	}
}

// withoutTicks is a table's address less the parameter that ticks every row.
func withoutTicks(address string) string {
	path, encoded, _ := strings.Cut(address, "?")
	query, _ := url.ParseQuery(encoded) // What does not parse was not in force.
	query.Del("all")
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

func filled[V ~string](r *page.Request, name string) *V {
	if strings.TrimSpace(r.Form(name)) == "" {
		return nil
	}
	return new(V(r.Form(name)))
}

func (p Pages) workpaper(r *page.Request) error {
	paper, err := p.Desk.Workpaper(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(workPage(paper))
}

// changeOne sends only what was typed over, so that a form left open does not undo a teammate's change.
func (p Pages) changeOne(r *page.Request) error {
	_, err := p.Desk.Change(r.Context(), r.Actor, desk.BulkChange{Findings: []models.ID{r.ID()}, WorkChange: desk.WorkChange{
		State: new(desk.WorkState(r.Form("state"))), Owner: new(models.ID(r.Form("owner"))),
		Group: new(r.Form("group")), Note: new(r.Form("note")), Ticket: new(r.Form("ticket")),
	}})
	if err != nil {
		return err
	}
	return r.Done(r.Referrer(models.DeskFindingPath(r.ID())), "desk.work.saved")
}

func parameters(ctx context.Context) url.Values {
	address := ui.Current(ctx).URL
	return address.Query()
}

// here is this table with some parameters changed, and no row ticked.
func here(ctx context.Context, namesAndValues ...string) string {
	return ui.Here(ctx, append(namesAndValues, "all", "")...)
}

// samePage is here, on the page of the table that is open.
func (v tableView) samePage(ctx context.Context, all string) string {
	return ui.Here(ctx, "all", all, ui.CursorParam, string(v.query.After))
}

func (v tableView) columns() []desk.Column {
	return slices.DeleteFunc(desk.Columns(), func(c desk.Column) bool { return c.OfTeam() && !v.team })
}

// sortedBy turns the order round if the table is sorted by the column already.
func (v tableView) sortedBy(ctx context.Context, column desk.Column) string {
	if column == v.query.Sort && !v.query.Reverse {
		return here(ctx, "sort", string(column), "reverse", ui.Checked)
	}
	return here(ctx, "sort", string(column), "reverse", "")
}

// direction is the sorted column's aria-sort.
func (v tableView) direction() string {
	if slices.Contains([]desk.Column{desk.ByDate, desk.BySeverity, desk.ByDissent}, v.query.Sort) != v.query.Reverse {
		return "descending"
	}
	return "ascending"
}

// workChips each switch one filter on the team's work on or off.
func (v tableView) workChips(ctx context.Context) (chips []ui.Link) {
	toggle := func(chip ui.Link, name, value string) {
		if chip.Current = parameters(ctx).Get(name) == value; chip.Current {
			value = ""
		}
		chip.URL = here(ctx, name, value)
		chips = append(chips, chip)
	}
	for _, state := range desk.WorkStates() {
		toggle(ui.Link{Label: models.Named("desk.state", state).Key}, "state", string(state))
	}
	toggle(ui.Link{Label: "desk.owner.mine"}, "owner", string(ui.Current(ctx).Actor.ID))
	toggle(ui.Link{Label: "desk.owner.none"}, "owner", string(desk.Nobody))
	for _, group := range v.Groups {
		toggle(ui.Link{Text: group.Name, Count: group.Findings}, "team_group", group.Name)
	}
	return chips
}

// kept is the parameters that a change of filter leaves as they are.
func kept(ctx context.Context) url.Values {
	values := parameters(ctx)
	maps.DeleteFunc(values, func(name string, _ []string) bool {
		return !slices.Contains([]string{"state", "owner", "team_group", "sort", "reverse"}, name)
	})
	return values
}

func ownerChoices(team desk.Team, first ...ui.Choice) []ui.Choice {
	return append(first, lists.Map(team.Teammates, func(t desk.Teammate) ui.Choice { return ui.Choice{Value: string(t.ID), Text: t.Handle} })...)
}

// ownersOf includes the present owner, whom a long list of members may have left out.
func ownersOf(paper desk.Workpaper) []ui.Choice {
	if owner := paper.Work.Owner; owner.ID != "" && !slices.Contains(paper.Teammates, owner) {
		paper.Teammates = append(paper.Teammates, owner)
	}
	return ownerChoices(paper.Team, ui.Choice{Label: "desk.owner.none"})
}

// backToTable is the table from which a finding was opened.
func backToTable(ctx context.Context) string {
	if view := parameters(ctx).Get("view"); view != "" {
		return models.DeskTablePath + "?" + view
	}
	return models.DeskTablePath
}

// open is a finding's page on the desk, which leads back to this view.
func (v tableView) open(ctx context.Context, id models.ID) string {
	if _, view, _ := strings.Cut(v.samePage(ctx, ""), "?"); view != "" {
		return models.DeskFindingPath(id) + "?view=" + url.QueryEscape(view)
	}
	return models.DeskFindingPath(id)
}
