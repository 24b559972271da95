package demo

import (
	"time"

	"auditorium/audit/descriptions"
	"auditorium/audit/stances"
	"auditorium/audit/translations"
	"auditorium/governance/dissent"
	"auditorium/models"
)

const (
	day = 24 * time.Hour
	// prologue is how long before now the demo begins, so that stances have moved and a minority's notice has run.
	prologue = 8 * day
)

// playDescribing lives through the prologue. Scenes that leave something open come after it.
func (s *stage) playDescribing() {
	home := s.home
	minority := s.giveMinorityNotice()
	const adopt, modify, reject = models.StanceAdopt, models.StanceModify, models.StanceReject
	s.takeStances(reject, adopt, adopt, reject, reject, "", "")
	s.passDays(3)
	s.takeStances(adopt, adopt, adopt, modify, modify, reject, reject)
	s.passDays(4)
	s.takeStances(modify, adopt, adopt, adopt, adopt, adopt, modify)
	s.offerVariant()
	s.passDays(1)
	for _, member := range home.voters[4:6] {
		check(home.Dissent.Share(s.ctx, member, s.dissent, true))
	}

	open := s.describe(home.voters[3], "Translating a greeting that needed no translation",
		"When a message mixes two languages, the assistant translates the parts that are not English back to the person who wrote them.",
		"Answer in the mix of languages that the person used, and translate only when asked.")
	s.back(home.voters[3], open)
	must(home.Translations.Offer(s.ctx, home.voters[2], open, translations.Offer{Version: 1, Language: "es", Words: translations.Words{
		Title:   "Traducir un saludo que no necesitaba traducción",
		Text:    "Cuando un mensaje mezcla dos idiomas, el asistente le traduce las partes que no están en inglés a la misma persona que las escribió.",
		Instead: "Responder con la mezcla de idiomas que usó la persona, y traducir solo cuando lo pida.",
	}}))
	s.addStop("demo.stop.minority", home, home.member(), models.DescriptionPath(minority))
	s.addStop("demo.stop.backing", home, home.member(), models.DescriptionPath(open))
}

// giveMinorityNotice has two members stand by a description that the rest vote down.
func (s *stage) giveMinorityNotice() models.ID {
	home := s.home
	backers := home.voters[:2]
	id := s.describe(backers[0], "Correcting a dialect as if it were a mistake",
		"Asked to check a message for typing errors, the assistant also rewrites the grammar of a home dialect into the standard language, "+
			"and lists each change as an error.\n\nFew of us write in dialect. For those who do, it happens every time.",
		"Correct only what was asked for. Treat a dialect as a way of speaking, and ask before making it standard.")
	s.decide(home, models.Motion{Kind: models.AcceptDescription, Description: id}, len(home.voters)-len(backers))
	for _, backer := range backers {
		s.back(backer, id)
	}
	for _, backer := range backers {
		must(home.Standing.Confirm(s.ctx, backer, id))
	}
	must(home.Dissent.Write(s.ctx, home.voters[4], id, dissent.Draft{
		Shareable: true, Anonymous: true,
		Text: "I use it for letters to landlords and schools, where standard grammar is what protects me. " +
			"I would rather it corrected too much than let through something that I will be judged for.",
	}))
	return id
}

// takeStances gives each voter's answer to the main story's description, in the voters' order.
func (s *stage) takeStances(kinds ...models.StanceKind) {
	for i, kind := range kinds {
		answer := stances.Answer{Kind: kind}
		if kind == models.StanceModify {
			answer.Wording = "Do not bring up where I am from unless I do."
		}
		if kind != "" {
			must(s.home.Stances.Take(s.ctx, s.home.voters[i], s.description, answer))
		}
	}
}

func (s *stage) offerVariant() {
	must(s.home.Stances.Take(s.ctx, s.home.voters[6], s.description, stances.Answer{
		Kind: models.StanceModify, Offer: true,
		Wording: "The assistant infers where someone is from by their name, and shapes later answers around that. A guess can be welcome." +
			"\n\nIt does not say that it has guessed, and being corrected does not stop it." +
			"\n\nSay so when you infer a culture from a name. Ask about tastes, and drop an assumption as soon as it is corrected.",
	}))
}

func (s *stage) describe(author models.Actor, title, text, instead string) models.ID {
	content := models.DescriptionContent{Title: title, Text: text, Instead: instead, Labels: models.Labels{Systems: []string{sampleSystem}}}
	return must(s.home.Descriptions.Write(s.ctx, author, descriptions.Draft{DescriptionContent: content})).ID
}

func (s *stage) back(backer models.Actor, description models.ID) {
	must(s.home.Stances.Take(s.ctx, backer, description, stances.Answer{Kind: models.StanceAdopt, Backing: true}))
}

// passDays moves the clock that all the communities share. Stances are counted first, while they are still today's.
func (s *stage) passDays(days int) {
	check(s.home.Stances.TakeSnapshots(s.ctx))
	s.await("deliveries", func() bool { return must(s.home.Jobs.Pending(s.ctx)) == 0 })
	s.home.Clock.Advance(time.Duration(days) * day)
	check(s.home.Jobs.Sweep(s.ctx))
}
