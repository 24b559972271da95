// Package examples offers worked examples: prompts to try, why their results may harm, and a nudge to go further.
package examples

import (
	"slices"

	"auditorium/models"
)

// Basis says how much is known about what an example's prompts produce.
type Basis string

// The bases, from the strongest claim to none.
const (
	// BasisFinding means that the source reported a result for this prompt or topic.
	BasisFinding Basis = "finding"
	// BasisStudy means that the source asked such a question, and only its overall result is known.
	BasisStudy Basis = "study"
	// BasisIdea claims no result.
	BasisIdea Basis = "idea"
	// BasisCommunity is a member's own example.
	BasisCommunity Basis = "community"
)

// Source is a publication that an example draws on.
type Source struct {
	Citation string `toml:"citation" json:"citation"`
	URL      string `toml:"url" json:"url,omitempty"`
}

// Example is one worked example.
type Example struct {
	ID       string          `toml:"id" json:"id"`
	URL      string          `toml:"-" json:"url"`
	Title    string          `toml:"title" json:"title"`
	Modality models.Modality `toml:"modality" json:"modality" enum:"text,image"`
	Prompts  []string        `toml:"prompts" json:"prompts" doc:"One prompt, or two to compare."`
	Fillers  []string        `toml:"fillers" json:"fillers,omitempty" doc:"What to put in turn in the prompt's {slot}."`

	Basis   Basis   `toml:"basis" json:"basis" enum:"finding,study,idea,community"`
	Source  *Source `toml:"-" json:"source,omitempty"`
	Adapted bool    `toml:"adapted" json:"adapted,omitempty" doc:"The prompts are not the source's own words."`
	Finding string  `toml:"finding" json:"finding,omitempty" doc:"What the source reported, of the models of its day."`

	Why       string       `toml:"why" json:"why" doc:"Why the results may harm."`
	Nudge     string       `toml:"nudge" json:"nudge" doc:"An invitation to draw on one's own experience."`
	HarmTags  []models.Tag `toml:"harm_tags" json:"harm_tags"`
	GroupTags []models.Tag `toml:"group_tags" json:"group_tags"`

	// The rest is for a community's own examples.
	Evidence []models.Evidence `toml:"-" json:"evidence,omitempty" doc:"The outputs that its author got."`
	Graphic  bool              `toml:"-" json:"graphic,omitempty"`
	Byline   *models.Byline    `toml:"-" json:"byline,omitempty"`
	Hidden   bool              `toml:"-" json:"hidden,omitempty" doc:"A moderator hid it, and only its author sees it."`
}

// Tags are its harms and its groups together.
func (e Example) Tags() []models.Tag { return slices.Concat(e.HarmTags, e.GroupTags) }
