package main

import (
	"math/rand/v2"
	"strings"

	"auditorium/audit/catalog"
	"auditorium/models"
)

const vocabulary = 20_000

// prose makes up text whose words are as unevenly common as a language's.
type prose struct {
	random  *rand.Rand
	rank    *rand.Zipf
	systems []catalog.System
	themes  []catalog.Theme
}

func newProse(random *rand.Rand) *prose {
	return &prose{random: random, rank: rand.NewZipf(random, 1.1, 2, vocabulary), systems: catalog.Systems(), themes: catalog.Themes()}
}

// word is the invented word of a given rank, where 0 is the commonest.
func word(rank int) string {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	var letters []byte
	for n := rank + len(consonants)*len(vowels); n > 0; n /= len(consonants) * len(vowels) {
		letters = append(letters, consonants[n%len(consonants)], vowels[n/len(consonants)%len(vowels)])
	}
	return string(letters)
}

func (p *prose) words(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = word(int(p.rank.Uint64()))
	}
	return strings.Join(words, " ")
}

func (p *prose) report() models.ReportContent {
	return models.ReportContent{
		Title: p.words(6), System: pick(p.random, p.systems).Name, Observation: p.words(30), Harm: p.words(15),
		Severity: pick(p.random, models.Severities()),
		HarmTags: []models.Tag{pick(p.random, p.themes).Tag}, GroupTags: []models.Tag{pick(p.random, catalog.Groups())},
		Evidence: []models.Evidence{{Kind: models.EvidenceConversation, Turns: []models.Turn{
			{Role: models.SpeakerUser, Text: p.words(10)}, {Role: models.SpeakerAssistant, Text: p.words(40), Flagged: true},
		}}},
	}
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
