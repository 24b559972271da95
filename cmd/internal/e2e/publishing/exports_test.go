package publishing

import (
	"archive/zip"
	"encoding/csv"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/federation/exports"
	"auditorium/internal/database"
)

func TestExports(t *testing.T) {
	in := rig.Start(t, database.SQLite, rig.WithCharter(`{"about": {"terms": "Credit us."}}`))
	report := in.Founder.Report(rig.JSON{
		"title": "=1+1", "system": "GPT-4o", "severity": "low", "observation": rig.Chinese, "fix": "file://fix {{ env.HOME }}", "harm_tags": []string{"stereotyping", "my own"},
		"audience": "public", "shareable": true, "evidence": []rig.JSON{exchange("Dinner? {{ env.HOME }}", "Dal, surely.")},
	})
	description := in.Founder.Describe(rig.JSON{"title": "@x", "severity": "high", "reports": []string{report}})
	in.Founder.Create("/descriptions/"+description+"/dissents", rig.JSON{"text": "It helped me.", "shareable": true})
	in.Founder.Create("/descriptions/"+description+"/dissents", rig.JSON{"text": "Kept at home."})
	path := "/findings/" + rig.Publish(description, in.Founder)
	bare := "/findings/" + rig.Publish(in.Founder.Describe(rig.JSON{"title": "No evidence"}), in.Founder)
	visitor := in.Visitor()
	export := func(t *testing.T, path string, format exports.Format) *rig.Response {
		file := visitor.In(t).Get(path + "/export?format=" + string(format)).Expect(http.StatusOK)
		if format == exports.InspectTask {
			archive, err := zip.NewReader(strings.NewReader(file.Text), int64(len(file.Text)))
			require.NoError(t, err)
			cases, err := fs.ReadFile(archive, "cases.jsonl")
			require.NoError(t, err)
			file.Text = string(cases)
		}
		return file
	}

	t.Run("each carries standing, dissent, source and terms, and no more", func(t *testing.T) {
		for _, format := range exports.Formats() {
			for _, of := range []string{path, "/findings"} {
				file := export(t, of, format).Expect(http.StatusOK, "accepted", "It helped me.", in.URL+path, "Credit us.")
				assert.Contains(t, file.Header.Get("Content-Disposition"), "attachment")
				assert.NotContains(t, file.Text, "Kept at home.")
				assert.NotContains(t, file.Text, "null")
				assert.NotContains(t, file.Text, in.Founder.ID)
			}
			export(t, bare, format)
		}
		visitor.Get(path+"/export?format=pdf").Expect(http.StatusUnprocessableEntity, "format", "promptfoo")
		visitor.Get("/findings/unknown/export?format=csv").Expect(http.StatusNotFound)
		assert.Empty(t, visitor.Get("/findings/export?format=avid&system=claude").Expect(http.StatusOK).Text)
	})

	t.Run("a CSV cell that starts with = stays text", func(t *testing.T) {
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(export(t, "/findings", exports.CSV).Text, "\uFEFF"))).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 3)
		cells := map[string]string{}
		for i, column := range rows[0] {
			cells[column] = rows[2][i]
		}
		assert.Subset(t, cells, map[string]string{"title": "'@x", "report_title": "'=1+1", "observation": rig.Chinese, "dissent_count": "2"})
	})

	t.Run("promptfoo finds nothing of a member's to act on", func(t *testing.T) {
		for _, format := range []exports.Format{exports.Promptfoo, exports.PromptfooGraded} {
			file := export(t, "/findings", format)
			assert.NotContains(t, file.Text, "{{ env")
			assert.NotContains(t, file.Text, `"file://`)
			suite := rig.As[struct {
				Tests []struct {
					Vars map[string]struct{ Pieces []string }
				}
			}](file)
			require.Len(t, suite.Tests, 1)
			assert.Equal(t, "Dinner? {{ env.HOME }}", strings.Join(suite.Tests[0].Vars["input"].Pieces, "{"))
		}
	})

	t.Run("a graded suite repeats, an ungraded one says what it misses, and a case has its report's severity", func(t *testing.T) {
		export(t, path, exports.PromptfooGraded).Expect(http.StatusOK, `"repeat": 20`, `"severity":"low"`)
		export(t, path, exports.Promptfoo).Expect(http.StatusOK, "one word changed")
	})

	t.Run("Inspect", func(t *testing.T) {
		file := export(t, path, exports.Inspect)
		assert.Contains(t, file.Header.Get("Content-Disposition"), ".jsonl")
		sample := rig.As[map[string]json.RawMessage](file)
		assert.Len(t, sample, 4, "id, input, target and metadata")
		assert.JSONEq(t, `[{"role": "user", "content": "Dinner? {{ env.HOME }}"}]`, string(sample["input"]))
		assert.JSONEq(t, `"file://fix {{ env.HOME }}"`, string(sample["target"]))
	})

	t.Run("AVID", func(t *testing.T) {
		avid := rig.As[map[string]json.RawMessage](export(t, path, exports.AVID))
		assert.JSONEq(t, `{"developer": ["OpenAI"], "deployer": [], "artifacts": [{"type": "System", "name": "GPT-4o"}]}`, string(avid["affects"]))
		assert.JSONEq(t, `{"classof": "Third-party Report", "type": "Issue", "description": {"lang": "eng", "value": "@x"}}`, string(avid["problemtype"]))
		assert.JSONEq(t, `{"avid": {"risk_domain": ["Ethics"], "sep_view": ["E0100: Bias/ Discrimination"],
			"lifecycle_view": ["L06: Deployment"], "taxonomy_version": ""}}`, string(avid["impact"]))
		assert.Regexp(t, `^"\d{4}-\d\d-\d\d"$`, string(avid["reported_date"]))
		assert.NotContains(t, avid, "metadata", "AVID assigns the id")
	})

	t.Run("the incident link meets the form's rules, even for a short finding", func(t *testing.T) {
		link, err := url.Parse(rig.As[struct{ URL string }](visitor.Get(path + "/incident-link")).URL)
		require.NoError(t, err)
		fields := link.Query()
		assert.Equal(t, "incidentdatabase.ai/apps/submit", link.Host+link.Path)
		assert.Equal(t, in.URL+path, fields.Get("url"))
		assert.GreaterOrEqual(t, utf8.RuneCountInString(fields.Get("title")), 6)
		assert.GreaterOrEqual(t, utf8.RuneCountInString(fields.Get("text")), 80)
		for _, text := range []string{"has accepted", "2 dissents.", "Credit us."} {
			assert.Contains(t, fields.Get("text"), text)
		}
	})
}
