package findingpages

import (
	"context"
	"net/url"
	"strconv"
	"strings"

	"auditorium/audit/catalog"
	"auditorium/governance/dossier"
	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// MountDossier adds the dossier.
func MountDossier(router *page.Router, service *dossier.Service) {
	router.Get(models.DossierPath, func(r *page.Request) error {
		query := dossier.Query{Filter: findings.ReadFilter(r.Query), Graphic: r.Query("graphic") == ui.Checked}
		query.Chosen = lists.Map(r.HTTP().URL.Query()["finding"], func(id string) models.ID { return models.ID(id) })
		composed, err := service.Compose(r.Context(), query)
		if models.IsKind(err, models.KindInvalid) && query.Check() == nil {
			return r.Retry(err, func(r *page.Request) error { return r.Render(narrowDossierPage(query.Filter)) })
		} else if err != nil {
			return err
		}
		return r.Render(dossierPage(composed, query, r.AbsoluteURL))
	})
}

func dossierOf(finding models.ID) string {
	return models.DossierPath + "?finding=" + url.QueryEscape(string(finding))
}

func entryAnchor(n int) string { return "finding-" + strconv.Itoa(n+1) }

func entryChoices(entries []dossier.Entry) (choices []ui.Choice, ids []string) {
	for _, e := range entries {
		choices, ids = append(choices, ui.Choice{Value: string(e.ID), Text: e.Title}), append(ids, string(e.ID))
	}
	return choices, ids
}

func systemNames(systems []catalog.System) string {
	return strings.Join(lists.Map(systems, func(s catalog.System) string { return s.Name }), ", ")
}

func tagNames(ctx context.Context, tags []models.Tag) string {
	return strings.Join(lists.Map(tags, func(tag models.Tag) string { return i18n.M(ctx, catalog.Label(tag)) }), ", ")
}

// answerState tells a developer who has not answered from one who was never told.
func answerState(f findings.Finding) models.Message {
	switch {
	case f.Status != findings.Unanswered:
		return f.StatusLine()
	case len(f.Letters) > 0:
		return models.Msg("system.told")
	}
	return models.Msg("system.not_told")
}
