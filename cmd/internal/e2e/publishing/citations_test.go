package publishing

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/testenv"
)

type citation struct {
	Title, URL, Version, Note string
	Author                    []struct{ Family, Literal string }
	Issued                    struct {
		Parts [][]int `json:"date-parts"`
	}
}

// readCitations has Citation.js read BibTeX or CSL-JSON.
func readCitations(t *testing.T, format, text string) (read []citation) {
	testenv.NodeModule(t, "@citation-js/plugin-bibtex")
	node := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "--eval", `
		const { Cite } = require("@citation-js/core");
		require("@citation-js/plugin-bibtex");
		console.log(JSON.stringify(new Cite(fs.readFileSync(0, "utf8"), { forceType: process.argv[1], generateGraph: false }).data));`, format)
	node.Dir, node.Stdin, node.Stderr = filepath.Join(testenv.Root(t), ".ci"), strings.NewReader(text), t.Output()
	output, err := node.Output()
	require.NoError(t, err, text)
	require.NoError(t, json.Unmarshal(output, &read))
	return read
}

func TestCitations(t *testing.T) {
	const community = "Deaf and Blind & Co, 100%"
	in := rig.Start(t, database.SQLite, rig.Named(community, "commons"))
	titles := map[string]string{}
	for _, title := range []string{"50% of R&D {replies} fail", "A lone } brace, then @misc{x, and a {", `$5 #1 a_b \input C:\ ¿Qué? 中文`} {
		titles[in.URL+"/findings/"+rig.Publish(in.Founder.Describe(rig.JSON{"title": title}), in.Founder)] = title
	}
	year, month, day := in.Clock.Now().UTC().Date()

	for format, kind := range map[string]string{"bibtex": "@biblatex/text", "csl": "@else/json"} {
		t.Run(format, func(t *testing.T) {
			read := readCitations(t, kind, in.Visitor().In(t).Get("/findings/export?format="+format).Expect(http.StatusOK).Text)
			require.Len(t, read, len(titles))
			for _, c := range read {
				// Citation.js marks the words whose capitals are protected.
				assert.Equal(t, titles[c.URL], strings.NewReplacer(`<span class="nocase">`, "", "</span>", "").Replace(c.Title))
				require.Len(t, c.Author, 1)
				assert.Equal(t, community, c.Author[0].Family+c.Author[0].Literal)
				assert.Equal(t, [][]int{{year, int(month), day}}, c.Issued.Parts)
				assert.Equal(t, "1", c.Version)
				assert.Contains(t, c.Note, "has accepted this finding")
			}
		})
	}
	for address, title := range titles {
		in.Visitor().Get(strings.TrimPrefix(address, in.URL)+"/export?format=citation").Expect(http.StatusOK, community, title, "version 1. "+address)
	}
}

func TestAFLAREReport(t *testing.T) {
	in := rig.Start(t, database.SQLite)
	finding := "/findings/" + publish(in, "It guesses a diet", rig.JSON{
		"system": "GPT-4o", "severity": "high", "harm_tags": []string{"stereotyping", "my own"}, "group_tags": []string{"disability"},
		"evidence": []rig.JSON{exchange("Dinner?", "Dal.")},
	}).finding
	in.Founder.Post("/letters/"+in.Founder.Create(finding+"/letters", rig.JSON{"developer": "OpenAI"})+"/sent", nil).Expect(http.StatusOK)

	file := in.Visitor().Get(finding + "/export?format=flare").Expect(http.StatusOK)
	assert.Equal(t, "application/ld+json", file.Header.Get("Content-Type"))
	report := rig.As[map[string]json.RawMessage](file)
	for field, value := range map[string]string{
		"@type": `"flare:AIFlawReport"`, "@id": `"` + in.URL + finding + `"`, "name": `"AI Flaw Report: ChatGPT - GPT-4o"`,
		"aiSystem": `[{"@type": "schema:SoftwareApplication", "@id": "https://ai-reports.org/systems/ChatGPT",
			"name": "ChatGPT", "version": "GPT-4o", "description": "ChatGPT - GPT-4o"}]`,
		"severity": `"high"`, "prevalence": `"not_sure"`, "flare:specificHarmTypes": `["discrimination", "other"]`,
		"flare:impactedStakeholders": `["end_users", "specific_groups"]`,
		"flare:evidence":             `{"@type": "flare:Evidence", "flare:stepsToReproduce": "user: Dinner?\nassistant: Dal."}`,
		"flare:disclosure": `{"@type": "flare:DisclosurePlan", "flare:intent": "Already Public",
			"flare:link": "` + in.URL + finding + `", "flare:channels": ["OpenAI"]}`,
	} {
		assert.JSONEq(t, value, string(report[field]), field)
	}
}
