package outbox

import (
	"html"
	"strings"
	"unicode/utf8"

	"auditorium/audit/studies"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/internal/markup"
	"auditorium/models"
)

// How many characters of a finding its plain post holds. The rest is a link away.
const (
	textLength    = 4000
	insteadLength = 1500
	// dissentLength keeps within Lemmy's limit on a comment.
	dissentLength = 8000
)

// post builds HTML from the elements that Mastodon keeps.
type post struct {
	strings.Builder
	printer i18n.Printer
}

func (p *post) say(m models.Message) string { return html.EscapeString(p.printer.Print(m)) }

func anchor(href, markup string) string {
	return `<a href="` + html.EscapeString(href) + `">` + markup + "</a>"
}

func (p *post) paragraph(markup string) { p.WriteString("<p>" + markup + "</p>") }

func (p *post) heading(markup string) { p.paragraph("<strong>" + markup + "</strong>") }

// prose is a member's Markdown or, past the limit, the start of its words.
func prose(markdown string, limit int) string {
	rendered := markup.Markdown(markdown)
	if utf8.RuneCountInString(markdown) <= limit && len(rendered) <= 6*limit {
		return strings.ReplaceAll(rendered, "<hr/>", "<p>* * *</p>")
	}
	return markup.Paragraphs(markup.Excerpt(markup.PlainText(rendered), limit))
}

// findingText is the finding for those who read it as a post. Reports and credit are behind its link, and dissent in its replies.
func findingText(printer i18n.Printer, f findings.Finding, basedOn *vocab.Source, tags []vocab.Hashtag) string {
	p := post{printer: printer}
	// Lemmy takes the first line for the title. Whoever reads no more must not take a minority's finding for the community's.
	if f.Standing == models.StandingMinority {
		p.heading(p.say(models.Msg("post.minority_title", "title", f.Title)))
	} else {
		p.heading(html.EscapeString(f.Title))
	}
	p.paragraph(p.say(f.FirstLine()))
	p.dissent(f.Content)
	if basedOn != nil {
		p.paragraph(anchor(basedOn.URL, p.say(models.Msg("post.based_on."+models.Key(basedOn.Position), "community", basedOn.Community))))
	}
	p.WriteString(prose(f.Text, textLength))
	if f.Instead != "" {
		p.heading(p.say(models.Msg("post.instead")))
		p.WriteString(prose(f.Instead, insteadLength))
	}
	p.facts(f.Content)
	p.paragraph(anchor(f.URL, p.say(models.Msg("post.read_on"))))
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
		lines = append(lines, p.say(models.Msg("post.systems", "systems", strings.Join(systems, ", "))))
	}
	for _, vote := range c.Votes {
		lines = append(lines, p.say(vote.Line()))
	}
	if c.Status != findings.Unanswered {
		lines = append(lines, p.say(models.Msg("post.status").Phrase("status", c.StatusLine())))
	}
	if study, found := studies.Latest(c.Studies); found {
		lines = append(lines, strings.Join(lists.Map(study.Account(), p.say), " "))
	}
	if len(c.Reports) > 0 {
		lines = append(lines, p.say(models.Msg("post.reports").Count(len(c.Reports))))
	}
	if len(lines) > 0 {
		p.paragraph(strings.Join(lines, "<br>"))
	}
}

// dissent comes early, since servers fold a long post.
func (p *post) dissent(c findings.Content) {
	line := p.say(c.DissentLine())
	if c.DissentCount > 0 {
		line = "<strong>" + line + "</strong>"
	}
	if len(c.Dissents) > 0 {
		line += " " + p.say(models.Msg("post.dissent_in_thread"))
	}
	if kept := c.DissentUnshown(); kept > 0 {
		line += " " + p.say(models.Msg("post.dissent_kept").Count(kept))
	}
	p.paragraph(line)
}

// dissentText says whose words these are, since the account that posts them is the publisher's.
func dissentText(printer i18n.Printer, f findings.Finding, dissent findings.Dissent) string {
	who := models.Msg("post.a_member", "community", f.Origin.Name)
	if dissent.Credit != "" {
		who = models.Msg("post.named_member", "community", f.Origin.Name, "author", dissent.Credit)
	}
	lead := models.Msg("post.dissent_from")
	if dissent.Parent != "" {
		lead = models.Msg("post.reply_from")
	}
	p := post{printer: printer}
	p.heading(p.say(lead.Phrase("who", who)))
	p.WriteString(prose(dissent.Text, dissentLength))
	return p.String()
}
