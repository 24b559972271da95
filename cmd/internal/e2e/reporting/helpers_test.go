package reporting

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

// community is an instance with one of each kind of viewer. Its founder, ada, is the moderator.
type community struct {
	*rig.Instance
	ada, bea, cai, guest, visitor *rig.Client
}

func start(t *testing.T, dialect database.Dialect, options ...rig.Option) community {
	in := rig.Start(t, dialect, options...)
	return community{in, in.Founder, in.Member("bea_handle"), in.Member("cai_handle"), in.Practitioner("guest_handle"), in.Visitor()}
}

// hide has the moderator hide something, and returns the act.
func (c community) hide(kind, id string) string {
	return c.ada.Create("/moderation/acts", rig.JSON{"kind": "hide", "target_kind": kind, "target": id, "reason": "It insults a member."})
}

func (c community) tablesHolding(text string) (tables []string) {
	for _, trace := range c.Traces(text) {
		if _, table, ok := strings.Cut(trace, " in table "); ok {
			tables = append(tables, table)
		}
	}
	return tables
}

func report(viewer *rig.Client, id string) reports.Report {
	return rig.As[reports.Report](viewer.Get("/reports/" + id))
}

// listed is the ids in a list, from all of its pages.
func listed(viewer *rig.Client, path string) []string {
	address, _ := url.Parse(path)
	found := []string{}
	for query := address.Query(); ; {
		page := rig.As[models.Page[struct{ ID string }]](viewer.Get(address.Path + "?" + query.Encode()))
		for _, item := range page.Items {
			found = append(found, item.ID)
		}
		if page.Next == "" {
			return found
		}
		query.Set("after", string(page.Next))
	}
}

func notices(member *rig.Client) []models.NoticeKind {
	kinds := []models.NoticeKind{}
	for _, notice := range rig.Items[struct{ Kind models.NoticeKind }](member.Get("/notifications")) {
		if notice.Kind.Topic() == "reply" {
			kinds = append(kinds, notice.Kind)
		}
	}
	return kinds
}

func verify(member *rig.Client, id string, obstacles ...string) {
	followed := len(obstacles) == 0
	member.Put("/reports/"+id+"/verification", rig.JSON{"clear": followed, "understood": followed, "obstacles": append([]string{}, obstacles...)}).
		Expect(http.StatusOK)
}
