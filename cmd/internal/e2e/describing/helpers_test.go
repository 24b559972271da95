package describing

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/governance/members"
	"auditorium/governance/standing"
	"auditorium/internal/lists"
	"auditorium/models"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// gather adds members until there are so many, and returns them all, the founder first.
func gather(t *testing.T, in *rig.Instance, size int) []*rig.Client {
	t.Helper()
	handles := make([]string, size-1)
	for i := range handles {
		handles[i] = fmt.Sprintf("member_%d", i+1)
	}
	added, err := in.Members.Add(t.Context(), handles, models.LoginToken)
	require.NoError(t, err)
	return append([]*rig.Client{in.Founder}, lists.Map(added, func(w members.Welcome) *rig.Client { return in.Client(w) })...)
}

func at(description string) string { return "/descriptions/" + description }

func read(c *rig.Client, description string) descriptions.Description {
	return rig.As[descriptions.Description](c.Get(at(description)))
}

func status(c *rig.Client, description string) standing.Status {
	return rig.As[standing.Status](c.Get(at(description) + "/standing"))
}

func take(c *rig.Client, description string, kind models.StanceKind) {
	answer := rig.JSON{"stance": kind}
	if kind == models.StanceModify {
		answer["wording"] = "In my own words."
	}
	c.Put(at(description)+"/stance", answer).Expect(http.StatusOK)
}

func back(c *rig.Client, description string) *rig.Response {
	return c.Put(at(description)+"/stance", rig.JSON{"stance": "adopt", "backing": true})
}

func confirm(c *rig.Client, description string) *rig.Response {
	return c.Put(at(description)+"/confirmation", nil)
}

// giveNotice has each backer back a description, and then confirm it.
func giveNotice(description string, backers ...*rig.Client) {
	for _, backer := range backers {
		back(backer, description).Expect(http.StatusOK)
	}
	for _, backer := range backers {
		confirm(backer, description).Expect(http.StatusOK)
	}
}

func published(in *rig.Instance) []findings.Finding {
	return rig.Items[findings.Finding](in.Visitor().Get("/findings?limit=100"))
}

// told counts a member's notifications of one kind.
func told(c *rig.Client, kind models.NoticeKind) (count int) {
	for _, notice := range rig.Items[struct{ Kind models.NoticeKind }](c.Get("/notifications?limit=100")) {
		if notice.Kind == kind {
			count++
		}
	}
	return count
}
