package outbox

import (
	"html"
	"strings"
	"unicode/utf8"

	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/markup"
	"auditorium/models"
)

// How much of a finding its plain post holds, in characters and items. The rest is a link away.
const (
	textLength    = 4000
	insteadLength = 1500
	quoteLength   = 400
	// dissentLength keeps within Lemmy's limit on a comment.
	dissentLength = 8000
	mostListed    = 3
)

// post builds HTML from the elements that Mastodon keeps.
type post struct{ strings.Builder }

func say(m models.Message) string { return html.EscapeString(i18n.English().Print(m)) }

func anchor(href, markup string) string {
	return `<a href="` + html.EscapeString(href) + `">` + markup + "</a>"
}

func (p *post) paragraph(markup string) { p.WriteString("<p>" + markup + "</p>") }

func (p *post) heading(markup string) { p.paragraph("<strong>" + markup + "</strong>") }

// prose is a member's Markdown or, past the limit, the start of its words.
func prose(markdown string, limit int) string {
	rendered := markup.Markdown(markdown)
	if utf8.RuneCountInString(markdown) <= limit && len(rendered) <= 8*limit {
		return strings.ReplaceAll(rendered, "<hr/>", "<p>* * *</p>")
	}
	return markup.Paragraphs(markup.Excerpt(markup.PlainText(rendered), limit))
}

// findingText is the finding for those who read it as a post.
func findingText(f findings.Finding, basedOn *vocab.Source, tags []vocab.Hashtag) string {
	var p post
	standing := say(f.FirstLine())
	// Whoever reads one line must not take a minority's finding for the community's.
	if f.Standing == models.StandingMinority {
		p.paragraph(standing)
		p.heading(html.EscapeString(f.Title))
	} else {
		p.heading(html.EscapeString(f.Title))
		p.paragraph(standing)
	}
	if basedOn != nil {
		p.paragraph(anchor(basedOn.URL, say(models.Msg("post.based_on."+models.Key(basedOn.Position), "community", basedOn.Community))))
	}
	p.WriteString(prose(f.Text, textLength))
	if f.Instead != "" {
		p.heading(say(models.Msg("post.instead")))
		p.WriteString(prose(f.Instead, insteadLength))
	}
	p.facts(f.Content)
	p.reports(f.Reports)
	p.dissent(f.Content)
	p.paragraph(anchor(f.URL, say(models.Msg("post.read_on"))))
	if len(tags) > 0 {
		links := make([]string, len(tags))
		for i, tag := range tags {
			links[i] = `<a href="` + html.EscapeString(tag.URL) + `" class="mention hashtag" rel="tag">#<span>` + html.EscapeString(tag.Name) + "</span></a>"
		}
		p.paragraph(strings.Join(links, " "))
	}
	return p.String()
}

func (p *post) facts(c findings.Content) {
	var lines, systems []string
	for _, system := range c.Systems {
		systems = append(systems, system.Name)
	}
	if len(systems) > 0 {
		lines = append(lines, say(models.Msg("post.systems", "systems", strings.Join(systems, ", "))))
	}
	for _, vote := range c.Votes {
		lines = append(lines, say(vote.Line()))
	}
	if c.Status != findings.Unanswered {
		lines = append(lines, say(models.Msg("post.status").Phrase("status", c.StatusLine())))
	}
	if c.Credit != "" {
		lines = append(lines, say(models.Msg("post.credit", "author", c.Credit)))
	}
	if len(lines) > 0 {
		p.paragraph(strings.Join(lines, "<br>"))
	}
}

func (p *post) reports(reports []findings.Report) {
	if len(reports) == 0 {
		return
	}
	p.heading(say(models.Msg("post.reports").Count(len(reports))))
	p.WriteString("<ul>")
	for _, report := range reports[:min(len(reports), mostListed)] {
		p.WriteString("<li>" + html.EscapeString(report.Title) + "</li>")
	}
	p.WriteString("</ul>")
}

func (p *post) dissent(c findings.Content) {
	if c.DissentCount == 0 {
		p.paragraph(say(c.DissentLine()))
		return
	}
	p.heading(say(c.DissentLine()))
	shared := 0
	for _, dissent := range c.Dissents {
		if dissent.Parent != "" {
			continue
		}
		if shared++; shared <= mostListed {
			p.WriteString("<blockquote>" + prose(dissent.Text, quoteLength) + "</blockquote>")
		}
	}
	if kept := c.DissentUnshown(); kept > 0 {
		p.paragraph(say(models.Msg("post.dissent_kept").Count(kept)))
	}
}

// dissentText says whose words these are, since the account that posts them is the publisher's.
func dissentText(f findings.Finding, dissent findings.Dissent) string {
	who := models.Msg("post.a_member", "community", f.Origin.Name)
	if dissent.Credit != "" {
		who = models.Msg("post.named_member", "community", f.Origin.Name, "author", dissent.Credit)
	}
	lead := models.Msg("post.dissent_from")
	if dissent.Parent != "" {
		lead = models.Msg("post.reply_from")
	}
	var p post
	p.heading(say(lead.Phrase("who", who)))
	p.WriteString(prose(dissent.Text, dissentLength))
	return p.String()
}
