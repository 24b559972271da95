package letters

import (
	"slices"
	"strings"
	"time"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/internal/mail"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

// excerptLength keeps a letter short enough for a developer's contact form.
const excerptLength = 500

// compose writes a letter, or its reminder if it has been sent, in the language of the community's findings.
//
// Mail cannot be taken back. So it holds only the published description, which is the community's, and nothing that rests
// on one member's consent: no report, dissent or credit, and no name of a system but the built-in catalogue's.
func (s *Service) compose(rules *policies.Rules, f findings.Finding, row models.Letter, secret string) mail.Message {
	printer := i18n.Match(rules.About.Language)
	say := func(key models.Key, namesAndTexts ...string) string {
		return printer.Print(models.Msg(key, namesAndTexts...))
	}
	labelled := func(key models.Key, text string) string {
		if text == "" {
			return ""
		}
		return say(key, "text", text)
	}
	excerpt := func(markdown string) string {
		return markup.Excerpt(markup.PlainText(markup.Markdown(markdown)), excerptLength)
	}
	title := strings.Join(strings.Fields(f.Title), " ")
	systems := lists.Map(findings.CatalogueSystems(f.Systems), func(system catalog.System) string { return system.Product })

	message := mail.Message{To: row.Address, Subject: say("letter.text.subject", "community", f.Origin.Name, "title", title)}
	if strings.HasPrefix(rules.About.ContactURL(), "mailto:") {
		message.ReplyTo = rules.About.Contact
	}
	opening := say("letter.text.opening", "community", f.Origin.Name)
	if row.SentAt != nil {
		message.Subject = say("letter.text.reminder_subject", "subject", message.Subject)
		opening = say("letter.text.reminder", "community", f.Origin.Name, "date", row.SentAt.UTC().Format(time.DateOnly))
	}
	paragraphs := []string{
		say("letter.text.greeting", "developer", row.Developer), opening,
		title, excerpt(f.Text), labelled("export.instead", excerpt(f.Instead)), labelled("letter.text.systems", strings.Join(systems, ", ")),
		printer.Print(f.FirstLine()) + " " + printer.Print(f.DissentLine()),
		say("letter.text.read") + "\n" + f.URL,
		say("letter.text.answer") + "\n" + s.Site.URL(models.ReplyPath(secret)),
		say("letter.text.public"), f.Origin.Name, labelled("letter.text.contact", rules.About.Contact),
	}
	if row.Address != "" {
		paragraphs = append(paragraphs, say("letter.text.stop")+"\n"+s.Site.URL(models.StopMailPath(secret)))
		message.Unsubscribe = s.Site.URL(models.UnsubscribeReaderPath(secret))
	}
	message.Body = strings.Join(slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" }), "\n\n") + "\n"
	return message
}
