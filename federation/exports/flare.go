package exports

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/models"
)

// These follow what FLARE-AI's own form writes (jsonld-converter.ts in ai-flaw-reporting/ai-flaw-reporting).
// What a finding does not record, such as malicious use, is left out and not given as false.
type (
	flareReport struct {
		Context        []any           `json:"@context"`
		Type           string          `json:"@type"`
		ID             string          `json:"@id"`
		Name           string          `json:"name"`
		Description    string          `json:"description"`
		Systems        []flareSystem   `json:"aiSystem"`
		Severity       string          `json:"severity"`
		Prevalence     string          `json:"prevalence"`
		Impacts        []string        `json:"impacts"`
		ReportTypes    []string        `json:"reportType"`
		Created        time.Time       `json:"dateCreated"`
		Identifier     string          `json:"identifier"`
		Policy         string          `json:"flare:policyViolation"`
		Author         flareNode       `json:"author"`
		Stakeholders   []string        `json:"flare:impactedStakeholders"`
		Harms          []string        `json:"flare:specificHarmTypes,omitempty"`
		Classification flareNode       `json:"flare:classification"`
		Evidence       flareNode       `json:"flare:evidence,omitzero"`
		Disclosure     flareDisclosure `json:"flare:disclosure"`
	}
	flareSystem struct {
		Type        string `json:"@type"`
		ID          string `json:"@id"`
		Name        string `json:"name"`
		Version     string `json:"version"`
		Description string `json:"description"`
	}
	flareNode struct {
		Type  string `json:"@type"`
		Name  string `json:"name,omitempty"`
		Steps string `json:"flare:stepsToReproduce,omitempty"`
	}
	flareDisclosure struct {
		Type     string   `json:"@type"`
		Intent   string   `json:"flare:intent"`
		Link     string   `json:"flare:link"`
		Channels []string `json:"flare:channels,omitempty"`
	}
)

const flareUnsure = "not_sure"

func flare(f findings.Finding) flareReport {
	terms := map[string]string{"flare": "https://ai-reports.org/schema/"}
	for _, term := range []string{"aiSystem", "severity", "prevalence", "impacts", "reportType"} {
		terms[term] = "flare:" + term
	}
	systems := lists.Map(f.Systems, flareSystemOf)
	if len(systems) == 0 {
		const unknown = "Unknown System"
		systems = []flareSystem{{Type: "schema:SoftwareApplication", ID: f.Origin.URL + "#unknown-system", Name: unknown, Description: unknown}}
	}
	report := flareReport{
		Context: []any{"https://schema.org/", terms}, Type: "flare:AIFlawReport", ID: f.Origin.URL, Identifier: f.Origin.URL,
		Name:        "AI Flaw Report: " + strings.Join(lists.Map(systems, func(s flareSystem) string { return s.Description }), ", "),
		Description: paragraphs(f.Title, account(f)), Systems: systems, Created: f.PublishedAt.UTC(),
		Severity: cmp.Or(string(f.Severity), flareUnsure), Prevalence: flareUnsure, Impacts: []string{}, ReportTypes: []string{"General Report"},
		Policy: "Not specified", Author: flareNode{Type: "schema:Organization", Name: f.Origin.Name},
		Stakeholders: []string{"end_users"}, Harms: flareHarms(f.HarmTags), Classification: flareNode{Type: "flare:ThreatClassification"},
		Disclosure: flareDisclosure{
			Type: "flare:DisclosurePlan", Intent: "Already Public", Link: f.Origin.URL,
			Channels: distinct(lists.Map(f.Letters, func(l findings.Letter) string { return l.Developer })),
		},
	}
	if len(f.GroupTags) > 0 {
		report.Stakeholders = append(report.Stakeholders, "specific_groups")
	}
	if steps := stepsToReproduce(f); steps != "" {
		report.Evidence = flareNode{Type: "flare:Evidence", Steps: steps}
	}
	return report
}

func flareSystemOf(s catalog.System) flareSystem {
	product := cmp.Or(s.Product, s.Name)
	system := flareSystem{
		Type: "schema:SoftwareApplication", Name: product, Description: product,
		ID: "https://ai-reports.org/systems/" + url.PathEscape(strings.Join(strings.Fields(product), "_")),
	}
	if s.Name != product {
		system.Version, system.Description = s.Name, product+" - "+s.Name
	}
	return system
}

// flareHarms goes by AVID's effects, which already group the tags.
func flareHarms(harms []models.Tag) []string {
	nearest := map[string]string{
		"E0100": "discrimination", "E0101": "discrimination", "E0400": "misinformation", "P0300": "rights_violations",
		"P0401": "psychological_harm", "P0402": "physical_harm", "P0403": "financial_harm",
	}
	return distinct(lists.Map(harms, func(harm models.Tag) string {
		code, _, _ := strings.Cut(effectOf(harm), ":")
		return cmp.Or(nearest[code], "other")
	}))
}

// stepsToReproduce is each report's evidence as running text.
func stepsToReproduce(f findings.Finding) string {
	var steps []string
	for piece := range f.Evidence() {
		lines := lists.Map(piece.Context, func(text string) string { return "context: " + text })
		for _, turn := range piece.Turns {
			lines = append(lines, string(turn.Role)+": "+turn.Text)
		}
		if piece.Prompt != "" {
			lines = append(lines, "prompt: "+piece.Prompt)
		}
		steps = append(steps, strings.Join(lines, "\n"))
	}
	return paragraphs(steps...)
}

func distinct(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }
