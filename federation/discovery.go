package federation

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

const nodeInfoSchema = "http://nodeinfo.diaspora.software/ns/schema/"

func nodeInfoVersions() []string { return []string{"2.0", "2.1"} }

func discovered[T any](c echo.Context, contentType string, answer T) error {
	c.Response().Header().Set("Content-Type", contentType)
	c.Response().Header().Set("Access-Control-Allow-Origin", "*")
	return c.JSON(http.StatusOK, answer)
}

// webFinger knows the three actors and the server itself (FEP-d556). Members have no handles in the fediverse.
func (f *Federation) webFinger(c echo.Context) error {
	resource := c.QueryParam("resource")
	if resource == "" {
		return c.String(http.StatusBadRequest, "the parameter resource is missing")
	}
	instance, err := database.Instance(f.config.DB.Read(c.Request().Context()))
	if err != nil {
		return err
	}
	if strings.TrimSuffix(resource, "/") == string(f.config.Site) {
		return discovered(c, actors.WebFingerType, actors.Resource{Subject: resource, Links: []actors.ResourceLink{
			{Rel: vocab.Namespace + "#Service", Type: vocab.ContentType, Href: f.Local.IRI(models.InstanceActor)},
		}})
	}
	for _, actor := range models.LocalActors() {
		iri, handle := f.Local.IRI(actor), f.Local.Handle(instance, actor)
		if resource == iri || strings.EqualFold(strings.TrimLeft(strings.TrimPrefix(resource, "acct:"), "@!"), handle) {
			return discovered(c, actors.WebFingerType, actors.Resource{Subject: "acct:" + handle, Aliases: []string{iri}, Links: []actors.ResourceLink{
				{Rel: "self", Type: vocab.ContentType, Href: iri},
				{Rel: "http://webfinger.net/rel/profile-page", Type: "text/html", Href: f.config.Site.URL("/")},
			}})
		}
	}
	return models.NotFound()
}

// nodeInfoLinks also names the instance actor (FEP-2677).
func (f *Federation) nodeInfoLinks(c echo.Context) error {
	var links []actors.ResourceLink
	for _, version := range nodeInfoVersions() {
		links = append(links, actors.ResourceLink{Rel: nodeInfoSchema + version, Href: f.config.Site.URL("/nodeinfo/" + version)})
	}
	links = append(links, actors.ResourceLink{Rel: vocab.Namespace + "#Application", Href: f.Local.IRI(models.InstanceActor)})
	return discovered(c, echo.MIMEApplicationJSON, actors.Resource{Links: links})
}

// nodeInfo leaves out the number of members, which is the community's own business.
func (f *Federation) nodeInfo(c echo.Context) error {
	version, ctx := c.Param("version"), c.Request().Context()
	if !slices.Contains(nodeInfoVersions(), version) {
		return models.NotFound()
	}
	rules, err := f.config.Policy.Current(f.config.DB.Read(ctx))
	if err != nil {
		return err
	}
	published, err := f.Outbox.Count(ctx)
	if err != nil {
		return err
	}
	return discovered(c, `application/json; profile="`+nodeInfoSchema+version+`#"`, echo.Map{
		"version":           version,
		"software":          echo.Map{"name": "auditorium", "version": f.config.Version},
		"protocols":         []string{"activitypub"},
		"services":          echo.Map{"inbound": []string{}, "outbound": []string{}},
		"openRegistrations": rules.Membership.Admission == charter.OpenToAll,
		"usage":             echo.Map{"users": echo.Map{}, "localPosts": published},
		"metadata":          echo.Map{"nodeName": rules.About.Name, "nodeDescription": rules.About.Purpose},
	})
}
