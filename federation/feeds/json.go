package feeds

import (
	"encoding/json"
	"time"

	"auditorium/audit/studies"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/models"
)

// These follow JSON Feed 1.1, whose extensions start with an underscore.
type (
	jsonFeed struct {
		Version   string     `json:"version"`
		Title     string     `json:"title"`
		Page      string     `json:"home_page_url"`
		Self      string     `json:"feed_url"`
		Items     []jsonItem `json:"items"`
		Extension struct {
			Withdrawn []string `json:"withdrawn"`
		} `json:"_auditorium"`
	}
	jsonItem struct {
		ID        string       `json:"id"`
		URL       string       `json:"url"`
		Source    string       `json:"external_url"`
		Title     string       `json:"title"`
		Summary   string       `json:"summary"`
		Content   string       `json:"content_html"`
		Published time.Time    `json:"date_published"`
		Modified  time.Time    `json:"date_modified"`
		Authors   []jsonAuthor `json:"authors"`
		Tags      []string     `json:"tags,omitempty"`
		Facts     jsonFacts    `json:"_auditorium"`
	}
	jsonAuthor struct {
		Name string `json:"name"`
	}
	jsonFacts struct {
		ID           models.ID       `json:"id"`
		Standing     models.Standing `json:"standing"`
		Severity     models.Severity `json:"severity,omitempty"`
		Status       findings.Status `json:"status"`
		DissentCount int             `json:"dissent_count"`
		Terms        string          `json:"terms,omitempty"`
		Studies      []vocab.Study   `json:"studies,omitempty"`
	}
)

func (f feed) json() ([]byte, error) {
	document := jsonFeed{Version: "https://jsonfeed.org/version/1.1", Title: f.title, Page: f.page, Self: f.self, Items: []jsonItem{}}
	document.Extension.Withdrawn = []string{}
	for _, finding := range f.Findings {
		if finding.Withdrawn {
			document.Extension.Withdrawn = append(document.Extension.Withdrawn, finding.URL)
			continue
		}
		figures, err := figuresOf(finding)
		if err != nil {
			return nil, err
		}
		document.Items = append(document.Items, jsonItem{
			ID: finding.URL, URL: finding.URL, Source: finding.Origin.URL, Title: finding.Title, Summary: summary(finding), Content: content(finding),
			Published: finding.PublishedAt.UTC(), Modified: finding.UpdatedAt.UTC(), Authors: []jsonAuthor{{finding.Origin.Name}}, Tags: tags(finding),
			Facts: jsonFacts{
				ID: finding.ID, Standing: finding.Standing, Severity: finding.Severity, Status: finding.Status,
				DissentCount: finding.DissentCount, Terms: finding.Terms, Studies: figures,
			},
		})
	}
	return json.Marshal(document)
}

// figuresOf is a finding's studies without their cases, which stay on its page as evidence does.
func figuresOf(f findings.Finding) (figures []vocab.Study, _ error) {
	for _, study := range f.Studies {
		study.Cases = []studies.Case{}
		sent, err := vocab.StudyOf(study)
		if err != nil {
			return nil, err
		}
		figures = append(figures, sent)
	}
	return figures, nil
}
