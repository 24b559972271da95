package exports

import (
	"net/url"
	"time"

	"auditorium/governance/findings"
	"auditorium/internal/markup"
	"auditorium/models"
)

// The lengths keep the address within what servers accept, even in a script that takes nine bytes a letter.
const (
	incidentText  = 250
	incidentTerms = 120
)

// IncidentLink opens the AI Incident Database's form, filled in from the finding. Nothing is sent until a person submits it.
func IncidentLink(f findings.Finding, now time.Time) string {
	// The form wants a title of six characters, a name of three and a text of eighty, which the fixed words ensure.
	text := paragraphs(
		say(f.FirstLine())+" "+say(f.DissentLine()), markup.Excerpt(markup.PlainText(markup.Markdown(f.Text)), incidentText),
		labelled("export.terms", markup.Excerpt(say(f.TermsLine()), incidentTerms)), labelled("export.source", f.Origin.URL),
	)
	return "https://incidentdatabase.ai/apps/submit?" + url.Values{
		"url": {f.Origin.URL}, "title": {labelled("export.incident.title", f.Title)}, "text": {text},
		"authors":        {say(models.Msg("export.incident.authors", "community", markup.Excerpt(f.Origin.Name, incidentTerms)))},
		"date_published": {f.PublishedAt.UTC().Format(time.DateOnly)}, "date_downloaded": {now.UTC().Format(time.DateOnly)},
	}.Encode()
}
