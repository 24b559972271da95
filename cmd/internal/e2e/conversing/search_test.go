package conversing

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/chat"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

func TestAMemberSearchesTheirOwnConversationsAcrossTurnsAndPages(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	bea := in.Joiner("bea")
	in.Founder.Create("/moments", rig.JSON{"text": "Me: Café?\nAI: Curry."})
	var wanted []string
	for n := range models.MaxPageSize + 3 {
		if n%50 == 0 {
			wanted = append([]string{bea.Create("/moments", rig.JSON{"text": "Me: A CAFE near me?\nAI: Try a curry house."})}, wanted...)
		} else {
			bea.Create("/moments", rig.JSON{"text": "Me: A café near me?\nAI: There is one."})
		}
	}
	var found []string
	for after := ""; ; {
		page := rig.As[models.Page[chat.Summary]](bea.Get("/conversations?q=café+curry&limit=2&after=" + after))
		found = append(found, lists.Map(page.Items, func(c chat.Summary) string { return string(c.ID) })...)
		if after = string(page.Next); after == "" {
			break
		}
	}
	assert.Equal(t, wanted, found)
	bea.Page("/conversations?q=zebra").Expect(http.StatusOK, "Nothing has those words")
}
