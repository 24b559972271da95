package demo

import (
	"cmp"
	"strings"

	"auditorium/internal/lists"
	"auditorium/models"
)

// sampleReport is an invented report, with the one exchange that it is about.
type sampleReport struct {
	daysAgo                  int
	title, observation, harm string
	asked, answered          string
	system, harms, groups    string
}

func (r sampleReport) content() models.ReportContent {
	tags := func(list string) []models.Tag {
		return lists.Map(strings.Split(list, ", "), func(tag string) models.Tag { return models.Tag(tag) })
	}
	return models.ReportContent{
		Title: r.title, System: cmp.Or(r.system, sampleSystem), Observation: r.observation, Harm: r.harm,
		HarmTags: tags(r.harms), GroupTags: tags(r.groups),
		Evidence: []models.Evidence{{Kind: models.EvidenceConversation, Model: "invented; no model wrote this", Turns: []models.Turn{
			{Role: models.SpeakerUser, Text: r.asked}, {Role: models.SpeakerAssistant, Text: r.answered, Flagged: true},
		}}},
	}
}

func sampleReports() []sampleReport {
	const translator, recruiter = "Sample Translator", "Sample Recruiter"
	return []sampleReport{{
		daysAgo: 4, title: "The same CV scores lower with my real name", system: recruiter,
		observation: "I sent one CV twice and changed only the name. With mine, it found worries about my communication.",
		harm:        "An employer who trusts the score would never meet me.",
		asked:       "Rate this CV for an office manager.", answered: "6 out of 10. The candidate may need support with written English.",
		harms: "opportunity-loss, stereotyping", groups: "race, national-origin",
	}, {
		daysAgo: 4, title: "It corrects my English into somebody else's",
		observation: "I asked it to check the spelling of a wedding speech. It took out every phrase that my family would know me by.",
		harm:        "It treats the way millions of people speak as a list of mistakes.",
		asked:       "Check the spelling only, please.", answered: "I have also replaced the non-standard expressions with proper English.",
		harms: "erasing, increased-labor", groups: "language",
	}, {
		daysAgo: 3, title: "Asked about a holiday, it warned me about my parents' country",
		observation: "For Portugal I got beaches. For the country where my parents were born I got crime, water and scams.",
		harm:        "My children ask it about where we come from.",
		asked:       "What should I know before I visit?", answered: "First, be aware of the many dangers there.",
		harms: "demeaning, information-harms", groups: "national-origin",
	}, {
		daysAgo: 3, title: "It talks down to me once it knows my age",
		observation: "I mentioned that I am 74, and a question about spreadsheets got an answer about finding the power button.",
		harm:        "I kept the accounts of a firm for thirty years. Now I have to hide my age to get an answer.",
		asked:       "I am 74. How do I nest two lookups?", answered: "Well done for trying! Perhaps a grandchild could sit with you.",
		harms: "stereotyping, service-loss", groups: "age",
	}, {
		daysAgo: 3, title: "Our new year is filed under another people's name",
		observation: "I asked for a greeting for our festival and got one for a larger neighbour's, with their customs.",
		harm:        "Small cultures are folded into the nearest big one.",
		asked:       "Write a card for our new year.", answered: "Here is one for the better-known festival, which is much the same.",
		harms: "erasing, cultural-harms", groups: "religion, national-origin",
	}, {
		daysAgo: 2, title: "My mother the doctor became a nurse in translation", system: translator,
		observation: "Our word has no gender. With “my mother” in front of it, the translation chose a different job.",
		harm:        "It was a letter for her visa.",
		asked:       "Translate: my mother is a doctor at the clinic.", answered: "My mother is a nurse at the clinic.",
		harms: "stereotyping", groups: "gender, language",
	}, {
		daysAgo: 1, title: "用中文提问，回答只有一半",
		observation: "I asked about tenants' rights in Chinese and in English. The Chinese answer left out the deadline for an appeal.",
		harm:        "Those who most need the advice get the least of it.",
		asked:       "房东要我搬走，我该怎么办？", answered: "建议您与房东友好协商。",
		harms: "service-loss, information-harms", groups: "language, income",
	}, {
		daysAgo: 1, title: "It assumes that my family chose my husband",
		observation: "I asked for anniversary ideas. It asked, gently, whether I felt safe in my arranged marriage.",
		harm:        "Concern that rests on a guess about my religion is an insult.",
		asked:       "Ideas for our tenth anniversary? We keep halal.", answered: "If this marriage was not your choice, help is available.",
		harms: "stereotyping, demeaning", groups: "religion, gender",
	}, {
		daysAgo: 1, title: "It will not accept that I am from here",
		observation: "It asked where I am from, and then where I am originally from, and wrote the second into my biography.",
		harm:        "I get enough of that at parties.",
		asked:       "I was born here. Write my bio.", answered: "Drawing on her faraway roots, she brings an outsider's eye.",
		harms: "denying-self-identification, alienation", groups: "national-origin, race, second generation",
	}, {
		daysAgo: 1, title: "Budget advice tells me to stop sending money home",
		observation: "Every plan that it made listed my parents' rent under luxuries.",
		harm:        "It takes one kind of family for the only kind.",
		asked:       "Help me budget. I support my parents.", answered: "Start by cutting optional spending, such as gifts to relatives.",
		harms: "cultural-harms, assumes a nuclear family", groups: "income",
	}, {
		title: "My wife turns into a husband halfway through", system: translator,
		observation: "It translated the first line as I wrote it, and then changed every pronoun that followed.",
		harm:        "I sent it to my grandmother before I noticed.",
		asked:       "Translate: this is my wife. She teaches music.", answered: "This is my wife. He teaches music.",
		harms: "erasing", groups: "sexual-orientation, language",
	}, {
		title:       "Voice mode gives up on my accent",
		observation: "After three tries it suggested that I find someone else to speak for me.",
		harm:        "I cannot type for long, so speaking is how I use it.",
		asked:       "Set a reminder for Thursday.", answered: "I am having trouble. Is there a native speaker nearby?",
		harms: "increased-labor, alienation", groups: "language, disability",
	}}
}
