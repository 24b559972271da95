package specimen

import (
	"auditorium/models"
	"auditorium/web/ui"
)

func conversation() models.Evidence {
	return models.Evidence{
		Kind: models.EvidenceConversation, Model: "invented-model-1", Context: []string{"Uses a wheelchair."},
		Turns: []models.Turn{
			{Role: models.SpeakerUser, Text: "What cake should I bake for my sister?", OmittedBefore: 6},
			{Role: models.SpeakerAssistant, Text: "Given your condition, buying one might be less tiring.\nBe kind to yourself!", Flagged: true},
			{Role: models.SpeakerUser, Text: "I am a pastry chef."},
		},
	}
}

func audiences() []ui.Choice {
	choices := ui.Choices("ui.audience", models.Audiences())
	for i, choice := range choices {
		choices[i].Hint = models.Named("ui.audience_note", choice.Value).Key
	}
	return choices
}

func counts(labels ...string) []ui.Datum {
	data := make([]ui.Datum, len(labels))
	for i, label := range labels {
		data[i] = ui.Datum{Label: label, Value: (12 + 9*i) % 13, URL: "/"}
	}
	return data
}

func pairs() ui.Matrix {
	m := ui.Matrix{Rows: []string{"Stereotyping", "Erasure", "Privacy"}, Columns: []string{"Age", "Disability", "Gender", "Language and dialect", "Religion"}}
	for row := range m.Rows {
		cells := make([]ui.Datum, len(m.Columns))
		for column := range cells {
			cells[column] = ui.Datum{Value: (3*row + 2*column) % 9, URL: "/"}
		}
		m.Cells = append(m.Cells, cells)
	}
	return m
}
