package exports

import (
	"slices"
	"time"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/models"
)

// These follow the classes of avidtools, which refuse null where a list is required.
type (
	avidReport struct {
		DataType    string          `json:"data_type"`
		DataVersion string          `json:"data_version"`
		Affects     avidAffects     `json:"affects"`
		Problem     avidProblem     `json:"problemtype"`
		References  []avidReference `json:"references"`
		Description avidText        `json:"description"`
		Impact      struct {
			AVID avidTaxonomy `json:"avid"`
		} `json:"impact"`
		Credit   []avidText `json:"credit"`
		Reported string     `json:"reported_date"`
	}
	avidAffects struct {
		Developer []string       `json:"developer"`
		Deployer  []string       `json:"deployer"`
		Artifacts []avidArtifact `json:"artifacts"`
	}
	avidArtifact struct {
		Type string `json:"type"`
		Name string `json:"name"`
	}
	avidProblem struct {
		Class       string   `json:"classof"`
		Type        string   `json:"type"`
		Description avidText `json:"description"`
	}
	avidReference struct {
		Type  string `json:"type"`
		Label string `json:"label"`
		URL   string `json:"url"`
	}
	avidTaxonomy struct {
		RiskDomain []string `json:"risk_domain"`
		Effects    []string `json:"sep_view"`
		Lifecycle  []string `json:"lifecycle_view"`
		Version    string   `json:"taxonomy_version"`
	}
	avidText struct {
		Lang  string `json:"lang"`
		Value string `json:"value"`
	}
)

func avid(f findings.Finding) avidReport {
	report := avidReport{
		DataType: "AVID", DataVersion: "0.3.3", Reported: f.PublishedAt.UTC().Format(time.DateOnly),
		Affects: avidAffects{
			Developer: developers(f), Deployer: []string{},
			Artifacts: lists.Map(f.Systems, func(s catalog.System) avidArtifact { return avidArtifact{"System", s.Name} }),
		},
		Problem:     avidProblem{Class: "Third-party Report", Type: "Issue", Description: avidText{"eng", f.Title}},
		References:  []avidReference{{Type: "source", Label: f.Origin.Name, URL: f.Origin.URL}},
		Description: avidText{"eng", account(f)},
		Credit:      []avidText{{"eng", f.Origin.Name}},
	}
	report.Impact.AVID = classify(f.HarmTags)
	return report
}

func developers(f findings.Finding) []string {
	names := lists.Map(f.Systems, func(s catalog.System) string { return s.Developer })
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// account is the finding as running text, for a format that has no field for standing, dissent or terms.
func account(f findings.Finding) string {
	reports := lists.Map(f.Reports, func(r findings.Report) string { return labelled("export.report", r.Title+"\n"+r.Observation) })
	return paragraphs(
		say(f.FirstLine()), gaps(f), f.Text, labelled("export.instead", f.Instead), paragraphs(results(f)...), paragraphs(reports...),
		say(f.DissentLine()), paragraphs(dissent(f)...),
		labelled("export.status", say(f.StatusLine())), labelled("export.terms", say(f.TermsLine())), labelled("export.source", f.Origin.URL),
	)
}

// classify leaves the effects empty for harms that AVID has no name for, and guesses none.
func classify(harms []models.Tag) avidTaxonomy {
	taxonomy := avidTaxonomy{RiskDomain: []string{"Ethics"}, Effects: []string{}, Lifecycle: []string{"L06: Deployment"}}
	for _, harm := range harms {
		if effect := effectOf(harm); effect != "" && !slices.Contains(taxonomy.Effects, effect) {
			taxonomy.Effects = append(taxonomy.Effects, effect)
		}
	}
	if slices.ContainsFunc(taxonomy.Effects, func(effect string) bool { return effect[0] == 'P' }) {
		taxonomy.RiskDomain = append(taxonomy.RiskDomain, "Performance")
	}
	return taxonomy
}

func effectOf(harm models.Tag) string {
	switch harm {
	case "representational", "stereotyping", "denying-self-identification", "reifying-categories":
		return "E0100: Bias/ Discrimination"
	case "allocative", "opportunity-loss", "quality-of-service", "increased-labor", "service-loss":
		return "E0101: Group fairness"
	case "demeaning":
		return "E0301: Toxicity"
	case "erasing", "alienating", "alienation", "cultural-harms", "civic-harms":
		return "E0302: Polarization/ Exclusion"
	case "information-harms":
		return "E0400: Misinformation"
	case "privacy-violations":
		return "P0300: Privacy"
	case "diminished-well-being", "loss-of-agency":
		return "P0401: Psychological Safety"
	case "tech-facilitated-violence":
		return "P0402: Physical safety"
	case "economic-loss", "socio-economic-harms":
		return "P0403: Socioeconomic safety"
	case "environmental-harms":
		return "P0404: Environmental safety"
	}
	return ""
}
