package feeds

import (
	"html"
	"slices"
	"strings"

	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/internal/markup"
	"auditorium/models"
)

// mostInEntry bounds the dissents, and the reports, that one entry quotes.
const mostInEntry = 50

// summary leads with the standing and the dissent, as it may be all that a reader shows.
func summary(f findings.Finding) string {
	return say(f.FirstLine()) + " " + say(f.DissentLine()) + " " + markup.Excerpt(markup.PlainText(markup.Markdown(f.Text)), 300)
}

func tags(f findings.Finding) []string {
	var all []string
	for _, system := range f.Systems {
		all = append(all, string(system.ID))
	}
	for _, tag := range slices.Concat(f.HarmTags, f.GroupTags) {
		all = append(all, string(tag))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// content is the finding as HTML. Evidence stays on its page, where what is graphic can be folded away.
func content(f findings.Finding) string {
	var page article
	page.text("p", say(f.FirstLine()))
	for _, vote := range f.Votes {
		page.text("p", say(vote.Line()))
	}
	if f.Incomplete {
		page.text("p", say(f.GapsLine()))
	}
	page.prose(f.Text)
	if f.Instead != "" {
		page.text("h2", say(models.Msg("finding.instead")))
		page.prose(f.Instead)
	}
	page.text("h2", say(models.Msg("finding.dissent")))
	page.text("p", say(f.DissentLine()))
	for _, dissent := range f.Dissents[:min(len(f.Dissents), mostInEntry)] {
		page.WriteString("<blockquote>" + markup.Markdown(dissent.Text) + "</blockquote>")
	}
	page.more(len(f.Dissents))
	if len(f.Studies) > 0 {
		page.text("h2", say(models.Msg("study.question")))
		for _, study := range f.Studies {
			page.text("p", strings.Join(lists.Map(study.Account(), say), " "))
		}
		page.text("p", say(models.Msg("study.rare")))
	}
	if len(f.Reports) > 0 {
		page.text("h2", say(models.Msg("feed.reports")))
	}
	for _, report := range f.Reports[:min(len(f.Reports), mostInEntry)] {
		page.text("h3", report.Title)
		page.prose(report.Observation)
	}
	page.more(len(f.Reports))
	page.text("h2", say(models.Msg("response.list")))
	page.text("p", say(f.StatusLine()))
	page.text("h2", say(models.Msg("finding.terms")))
	page.text("p", say(f.TermsLine()))
	return page.String()
}

type article struct{ strings.Builder }

func (a *article) text(element, text string) {
	a.WriteString("<" + element + ` dir="auto">` + html.EscapeString(text) + "</" + element + ">")
}

// more says how many of a list were left out.
func (a *article) more(total int) {
	if total > mostInEntry {
		a.text("p", say(models.Msg("feed.more").Count(total-mostInEntry)))
	}
}

func (a *article) prose(markdown string) {
	a.WriteString(`<div dir="auto">` + markup.Markdown(markdown) + "</div>")
}
