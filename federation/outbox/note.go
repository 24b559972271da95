package outbox

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/models"
)

const maxHashtags = 8

// IRI is a post's id.
func (s *Service) IRI(post models.ID) string {
	return s.Local.Site.URL(actors.PostsPath + string(post))
}

// note renders a post that stands in the given thread. It has no name, which snac takes for a vote in a poll
// and GoToSocial for a content warning.
func (s *Service) note(t thread, post models.Post) *vocab.Note {
	root, printer := s.IRI(t.posts[""].ID), i18n.Match(t.language)
	note := &vocab.Note{
		Addressing: s.addressing(), ID: s.IRI(post.ID), AttributedTo: s.Local.IRI(models.PublisherActor), Language: cmp.Or(t.language, printer.Language()),
		URL: t.finding.URL, Context: root + "/context", Published: post.CreatedAt, Updated: edited(post),
	}
	if i := slices.IndexFunc(t.finding.Dissents, func(d findings.Dissent) bool { return d.ID == post.DissentID }); i >= 0 {
		dissent := t.finding.Dissents[i]
		note.InReplyTo = s.IRI(cmp.Or(t.posts[dissent.Parent].ID, t.posts[""].ID))
		note.URL += "#dissent-" + string(dissent.ID)
		note.Content = dissentText(printer, t.finding, dissent)
		return note
	}
	plain := t.lasting()
	note.Replies, note.Quotable, note.Hashtags = s.embeddedReplies(root+"/replies", t), true, s.hashtags(plain.Content)
	note.Content = findingText(printer, plain, t.basedOn, note.Hashtags)
	// Only then, since a Lemmy that bans what is sensitive refuses the whole post.
	if slices.ContainsFunc(t.finding.Reports, func(r findings.Report) bool { return r.Graphic }) {
		warning := models.Msg("post.warning", "title", t.finding.Title)
		if t.finding.Standing == models.StandingMinority {
			warning = models.Msg("post.minority_warning").Phrase("standing", t.finding.FirstLine()).Phrase("warning", warning)
		}
		note.Warning = printer.Print(warning)
	}
	content, abridged := abridge(t.content)
	note.Finding = &vocab.Finding{Community: t.finding.Origin.Name, Content: content, Abridged: abridged, BasedOn: t.basedOn}
	for _, earlier := range t.replaced {
		if earlier != post.ID {
			note.Finding.Replaces = append(note.Finding.Replaces, s.IRI(earlier))
		}
	}
	return note
}

// lasting is the finding with only the labels that no member can take back: the description's own,
// or else those of its reports that the built-in lists have a name for.
func (t thread) lasting() findings.Finding {
	f := t.finding
	if len(t.labels.Systems) == 0 {
		f.Systems = findings.CatalogueSystems(f.Systems)
	}
	if len(t.labels.HarmTags) == 0 {
		f.HarmTags = findings.BuiltInTags(f.HarmTags)
	}
	return f
}

// hashtags name the systems and the harms. Those who are harmed get none: a hashtag is also how harassers search.
func (s *Service) hashtags(content findings.Content) []vocab.Hashtag {
	var tags []vocab.Hashtag
	add := func(words, filter, value string) {
		name := camelCase(words)
		taken := slices.ContainsFunc(tags, func(tag vocab.Hashtag) bool { return strings.EqualFold(tag.Name, name) })
		if strings.ContainsFunc(name, unicode.IsLetter) && !taken && len(tags) < maxHashtags {
			tags = append(tags, vocab.Hashtag{Name: name, URL: s.Local.Site.URL("/findings?" + url.Values{filter: {value}}.Encode())})
		}
	}
	for _, system := range content.Systems {
		add(system.Product, "system", string(system.ID))
	}
	for _, tag := range content.HarmTags {
		add(string(tag), "tag", string(tag))
	}
	return tags
}

// camelCase is the form in which screen readers can tell a hashtag's words apart.
func camelCase(words string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name.WriteString(string(letters))
	}
	return name.String()
}
