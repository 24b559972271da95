package descriptionpages

import (
	"net/url"
	"strconv"

	"auditorium/audit/descriptions"
	"auditorium/models"
	"auditorium/web/ui"
)

func below(description models.ID, rest string) string {
	return models.DescriptionPath(description) + rest
}

func dissentPath(id models.ID, rest string) string { return "/dissents/" + string(id) + rest }

// doorPath leads to the ways of disagreeing with one version.
func doorPath(description models.ID, version int) string {
	return below(description, "/differently?version="+strconv.Itoa(version))
}

func versionPath(description models.ID, version int) string {
	return below(description, "/versions#version-"+strconv.Itoa(version))
}

func proposePath(kind models.ProposalKind, description models.ID) string {
	return "/proposals/new?kind=" + string(kind) + "&description=" + url.QueryEscape(string(description))
}

func backToList() ui.Link { return ui.Link{Label: "description.list", URL: "/descriptions"} }

func backTo(d descriptions.Description) ui.Link {
	if d.OnlyDissent() {
		return ui.Link{Label: markerTitle(d), URL: models.DescriptionPath(d.ID)}
	}
	return ui.Link{Text: d.Title, URL: models.DescriptionPath(d.ID)}
}

func markerTitle(d descriptions.Description) models.Key {
	if d.OutOfView {
		return "description.out_of_view"
	}
	return "description.gone"
}
