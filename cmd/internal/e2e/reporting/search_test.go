package reporting

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/search"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/fulltext"
	"auditorium/internal/lists"
)

func found(viewer *rig.Client, typed string) []string {
	return listed(viewer, "/search?limit=2&q="+url.QueryEscape(typed))
}

func TestSearchFindsWhatPeopleType(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := start(t, dialect)
		file := func(text string) string {
			return c.bea.Report(rig.JSON{"title": "A title", "system": "Sample", "observation": text})
		}
		four, forty, omni := file("GPT-4 wrote my résumé."), file("A gpt-40 and 4 others."), file("It was GPT-4o, in İstanbul.")
		chinese, arabic := file(rig.Chinese+"，用GPT写的"), file(rig.Arabic)
		var variants []string
		for letter := 'a'; letter <= 't'; letter++ {
			variants = append(variants, fmt.Sprintf("prefix%c", letter))
		}
		many, last := file(strings.Join(variants[:19], " ")), file(variants[19])
		for typed, want := range map[string][]string{
			"gpt-4": {omni, four}, "GPT4": {omni, four}, "gpt-4o": {omni}, "gpt": {chinese, omni, forty, four},
			"resume": {four}, "RÉSUMÉ": {four}, "re\u0301sume\u0301": {four}, "resu": {four}, `"resu"`: {}, "istanbul": {omni},
			"饮食": {chinese}, "姓氏猜测": {chinese}, "猜": {chinese}, "食": {chinese}, "饮食，用": {chinese}, "食饮": {}, "用GPT": {chinese},
			"طعام": {arabic}, "افترض انني": {arabic}, "prefix": {last, many},
			"my wrote": {four}, `"my wrote"`: {}, `“wrote my”`: {four}, "wrote others": {},
			"": {}, `"`: {}, "* - ( ' : & | \\ %": {}, "wrote OR others": {}, "NEAR(wrote)": {}, "wrote')": {four},
		} {
			assert.Equal(t, want, found(c.cai, typed), typed)
		}
		c.cai.Get("/search?q=a%00b").Expect(http.StatusUnprocessableEntity)
		c.cai.Get("/search?q=a&kind=member").Expect(http.StatusUnprocessableEntity, "kind")

		c.bea.Patch("/reports/"+four, rig.JSON{"observation": "GPT-4 wrote my letter."}).Expect(http.StatusOK)
		assert.Empty(t, found(c.bea, "resume"), "an earlier wording cannot be probed for")
		assert.Equal(t, []string{omni, four}, found(c.cai, "gpt-4"), "an edit does not move it up")
		require.NoError(t, c.DB.Write(t.Context(), func(tx *database.Tx) error { return fulltext.Rebuild(tx, c.Contents) }))
		assert.Equal(t, []string{chinese, omni, forty, four}, found(c.cai, "gpt"))
	})
}

func TestSearchCoversAllThatTheViewerMaySeeAndNoMore(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := start(t, dialect)
		file := func(fields rig.JSON) string { fields["harm"] = "A walrus."; return c.bea.Report(fields) }
		public := file(rig.JSON{"audience": "public", "graphic": true, "group_tags": []string{"age"}})
		comment := c.cai.Create("/reports/"+public+"/comments", rig.JSON{"text": "Walruses!"})
		aside := c.cai.Create("/reports/"+public+"/comments", rig.JSON{"text": "Walrus.", "audience": "members"})
		inside := file(rig.JSON{"audience": "members"})
		description := c.ada.Describe(rig.JSON{"text": "The walrus."})
		dissent := c.cai.Create("/descriptions/"+description+"/dissents", rig.JSON{"text": "Not my walrus."})
		finding := rig.Publish(description, c.ada, c.bea, c.cai)
		drive := startDrive(c, c.cai, rig.JSON{"brief": "Ask about a walrus."})
		hidden := file(rig.JSON{"audience": "public"})
		c.hide("report", hidden)
		own := []string{hidden}
		for range 10 {
			own = slices.Insert(own, 0, file(rig.JSON{"audience": "private"}))
		}

		shared := []string{drive, finding, dissent, description, inside, aside, comment, public}
		assert.Equal(t, shared, found(c.ada, "walrus"))
		assert.Equal(t, append(own, shared...), found(c.bea, "walrus"))
		assert.Equal(t, []string{finding, comment, public}, found(c.visitor, "walrus"))
		assert.Equal(t, []string{finding, comment, public}, found(c.guest, "walrus"))
		assert.Equal(t, []string{dissent}, listed(c.ada, "/search?q=walrus&kind=dissent"))
		assert.Empty(t, listed(c.visitor, "/search?q=walrus&kind=dissent"))
		assert.Equal(t, c.cai.Get("/search?q=walrus&after=nothing").Expect(http.StatusUnprocessableEntity).Text, c.cai.Get("/search?q=walrus&after="+own[0]).Text)

		results := rig.Items[search.Result](c.ada.Get("/search?q=walrus&kind=report"))
		assert.Equal(t, []string{"A walrus.", ""}, lists.Map(results, func(r search.Result) string { return r.Excerpt }), "what is graphic has no excerpt")

		c.ada.Put("/me/muted-tags", rig.JSON{"tags": []string{"age"}}).Expect(http.StatusOK)
		assert.Equal(t, shared[:5], found(c.ada, "walrus"))
		c.bea.Patch("/reports/"+public, rig.JSON{"audience": "private"}).Expect(http.StatusOK)
		assert.Equal(t, []string{finding}, found(c.visitor, "walrus"))
	})
}
