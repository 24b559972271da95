package descriptionpages

import (
	"context"

	"auditorium/audit/descriptions"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

func (h handlers) list(r *page.Request) error {
	filter := descriptions.Filter{
		Standing: models.Standing(r.Query("standing")), Report: models.ID(r.Query("report")), Mine: r.Query("mine") == ui.Checked,
	}
	found, err := h.Descriptions.List(r.Context(), r.Actor, filter, r.Paging())
	if err != nil {
		return err
	}
	may, err := h.Descriptions.Abilities(r.Context(), r.Actor, "")
	if err != nil {
		return err
	}
	var actions []ui.Link
	if may.Write {
		actions = []ui.Link{{Label: "description.new", URL: "/descriptions/new"}}
	}
	return r.Render(listPage(filter, found, actions))
}

func standingViews(ctx context.Context, filter descriptions.Filter) []ui.Link {
	if !ui.Current(ctx).Actor.IsMember() {
		return nil
	}
	views := []ui.Link{{Label: "description.list.all", URL: "/descriptions"}}
	for _, standing := range models.Standings() {
		views = append(views, ui.Link{
			Label: models.Named("ui.standing", standing).Key, URL: "/descriptions?standing=" + string(standing), Current: filter.Standing == standing,
		})
	}
	return append(views, ui.Link{Label: "description.list.mine", URL: "/descriptions?mine=true", Current: filter.Mine && filter.Standing == ""})
}
