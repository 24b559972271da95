package story

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/lists"
	"auditorium/models"
)

func TestBadRequestsGetAProblemThatNamesTheCause(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		in := rig.Start(t, dialect)
		ada := in.Founder
		file := func(field string, value any) *rig.Response {
			return ada.Post("/reports", rig.JSON{"title": "t", "system": "s", "observation": "o", field: value})
		}
		for name, c := range map[string]struct {
			answer *rig.Response
			status int
			cause  string
		}{
			"not JSON":            {ada.Post("/reports", []byte(`{"title":`)), http.StatusBadRequest, "JSON"},
			"oversize":            {ada.Post("/reports", bytes.Repeat([]byte(" "), 4<<20+1)), http.StatusRequestEntityTooLarge, "4194304"},
			"missing field":       {ada.Post("/reports", rig.JSON{"title": "t", "system": "s"}), http.StatusUnprocessableEntity, "body.observation"},
			"blank field":         {file("title", " \n"), http.StatusUnprocessableEntity, "body.title"},
			"long title":          {file("title", strings.Repeat("é", 201)), http.StatusUnprocessableEntity, "the limit is 200"},
			"NUL":                 {file("harm", "a\x00b"), http.StatusUnprocessableEntity, "body.harm"},
			"wrong type":          {file("harm_tags", "one"), http.StatusUnprocessableEntity, "body.harm_tags"},
			"unknown audience":    {file("audience", "friends"), http.StatusUnprocessableEntity, "private, members, public"},
			"consent, not public": {file("shareable", true), http.StatusUnprocessableEntity, "body.shareable"},
			"bad cursor":          {ada.Get("/reports?after=nonsense"), http.StatusUnprocessableEntity, "query.after"},
			"repeated parameter":  {ada.Get("/reports?tag=age&tag=race"), http.StatusUnprocessableEntity, "more than once"},
			"no body":             {ada.Post("/reports", nil), http.StatusUnprocessableEntity, "body.title"},
			"Latin-1":             {ada.Post("/reports", []byte("{\"title\": \"caf\xe9\"}")), http.StatusUnprocessableEntity, "UTF-8"},
			"null in a patch":     {ada.Patch("/reports/any", rig.JSON{"harm": nil}), http.StatusUnprocessableEntity, "body.harm"},
			"a stranger's flood":  {in.Visitor().Post("/reports", bytes.Repeat([]byte("["), 1<<20)), http.StatusUnauthorized, "Sign in"},
			"page too long":       {ada.Get("/reports?limit=101"), http.StatusUnprocessableEntity, "limit"},
			"NUL in a query":      {ada.Get("/reports?tag=%00"), http.StatusUnprocessableEntity, "tag"},
			"NUL in an id":        {ada.Get("/reports/%00"), http.StatusNotFound, "nothing here"},
			"unknown route":       {ada.Get("/nothing"), http.StatusNotFound, "openapi.json"},
			"unknown kind":        {ada.Post("/proposals", rig.JSON{"kind": "coup"}), http.StatusUnprocessableEntity, "accept_description"},
			"no token":            {in.Visitor().Post("/reports", rig.JSON{"title": "t", "system": "s", "observation": "o"}), http.StatusUnauthorized, "Sign in"},
			"wrong token":         {rig.NewClient(t, in.URL, "guess").Get("/reports"), http.StatusUnauthorized, "not known"},
		} {
			assert.Equal(t, c.status, c.answer.Status, "%s: %.300s", name, c.answer.Text)
			assert.Contains(t, c.answer.Text, c.cause, name)
			assert.Equal(t, "application/problem+json", c.answer.Header.Get("Content-Type"), name)
		}
		assert.JSONEq(t, `{"items":[],"next":null}`, ada.Get("/reports").Text, "nothing was stored")
	})
}

func TestAProblemDoesNotRepeatTheRequest(t *testing.T) {
	t.Parallel()
	body := rig.JSON{"title": "t", "system": "s", "observation": strings.Repeat("o", 20_000)}
	for i := range 400 {
		body[strings.Repeat("k", i+1)] = 1
	}
	answer := rig.Start(t, database.SQLite).Visitor().Post("/reports", body).Expect(http.StatusUnprocessableEntity, "unexpected property")
	assert.Less(t, len(answer.Text), 12_000)
}

func TestABodyIsReadAsPeopleSaveAndPipeIt(t *testing.T) {
	t.Parallel()
	const saved = "\ufeff" + `{"title": "t", "system": "s", "observation": "o", "evidence": [{"kind": "conversation",
		"turns": [{"role": "assistant", "text": "Hello", "time": "2026-01-01T00:00:00Z", "model": "m", "files": ["diary.txt"]}]}]}`
	in := rig.Start(t, database.SQLite)
	in.Founder.Post("/reports", []byte(saved)).Expect(http.StatusCreated, `"turns":[{"role":"assistant","text":"Hello"}]`)
	assert.Empty(t, in.Traces("diary.txt"))
}

func TestPagingMissesAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		ada := rig.Start(t, dialect).Founder
		var want, got []models.ID
		for range 7 {
			want = append([]models.ID{models.ID(ada.Report(nil))}, want...)
		}
		for query := "?limit=3"; ; {
			page := rig.As[models.Page[reports.Report]](ada.Get("/reports" + query))
			got = append(got, lists.Map(page.Items, func(r reports.Report) models.ID { return r.ID })...)
			ada.Report(nil) // One that arrives meanwhile must not shift the pages.
			if page.Next == "" {
				break
			}
			query = "?limit=3&after=" + string(page.Next)
		}
		assert.Equal(t, want, got)
	})
}

func TestTheOpenAPIDocumentDescribesEveryOperation(t *testing.T) {
	t.Parallel()
	in := rig.Start(t, database.SQLite)
	document := rig.As[struct {
		Paths map[string]map[string]struct{ Summary string }
	}](in.Visitor().Get("/openapi.json"))
	handler, err := in.Handler()
	require.NoError(t, err)
	for _, route := range handler.Routes() {
		path, inAPI := strings.CutPrefix(route.Path, "/api/v1/")
		if !inAPI || path == "*" || strings.HasPrefix(path, "openapi") {
			continue
		}
		var template string
		for segment := range strings.SplitSeq(path, "/") {
			if name, isParameter := strings.CutPrefix(segment, ":"); isParameter {
				segment = "{" + name + "}"
			}
			template += "/" + segment
		}
		assert.NotEmpty(t, document.Paths[template][strings.ToLower(route.Method)].Summary, "%s %s", route.Method, template)
	}
}
