package feeds

import (
	"encoding/xml"
	"time"

	"auditorium/internal/lists"
)

// These follow RFC 4287 and, for withdrawals, RFC 6721.
type (
	atomFeed struct {
		XMLName xml.Name      `xml:"http://www.w3.org/2005/Atom feed"`
		ID      string        `xml:"id"`
		Title   string        `xml:"title"`
		Updated time.Time     `xml:"updated"`
		Author  string        `xml:"author>name"`
		Links   []atomLink    `xml:"link"`
		Deleted []atomDeleted `xml:"http://purl.org/atompub/tombstones/1.0 deleted-entry"`
		Entries []atomEntry   `xml:"entry"`
	}
	atomEntry struct {
		ID         string         `xml:"id"`
		Title      string         `xml:"title"`
		Published  time.Time      `xml:"published"`
		Updated    time.Time      `xml:"updated"`
		Author     string         `xml:"author>name"`
		Links      []atomLink     `xml:"link"`
		Categories []atomCategory `xml:"category"`
		Rights     string         `xml:"rights,omitempty"`
		Summary    string         `xml:"summary"`
		Content    atomContent    `xml:"content"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr"`
		Href string `xml:"href,attr"`
	}
	atomCategory struct {
		Term string `xml:"term,attr"`
	}
	atomContent struct {
		Type string `xml:"type,attr"`
		Text string `xml:",chardata"`
	}
	atomDeleted struct {
		Ref  string    `xml:"ref,attr"`
		When time.Time `xml:"when,attr"`
	}
)

func (f feed) atom() ([]byte, error) {
	document := atomFeed{
		ID: f.self, Title: f.title, Updated: f.ChangedAt.UTC(), Author: f.Community, Links: []atomLink{{"self", f.self}, {"alternate", f.page}},
	}
	for _, finding := range f.Findings {
		if finding.Withdrawn {
			document.Deleted = append(document.Deleted, atomDeleted{finding.URL, finding.UpdatedAt.UTC()})
			continue
		}
		document.Entries = append(document.Entries, atomEntry{
			ID: finding.URL, Title: finding.Title, Published: finding.PublishedAt.UTC(), Updated: finding.UpdatedAt.UTC(),
			Author: finding.Origin.Name, Links: []atomLink{{"alternate", finding.URL}, {"via", finding.Origin.URL}},
			Categories: lists.Map(tags(finding), func(tag string) atomCategory { return atomCategory{tag} }),
			Rights:     finding.Terms, Summary: summary(finding), Content: atomContent{"html", content(finding)},
		})
	}
	encoded, err := xml.Marshal(document)
	return append([]byte(xml.Header), encoded...), err
}
