package models

import "time"

// ExamplePath is a worked example's page.
func ExamplePath(id string) string { return "/examples/" + id }

// Example is a worked example that a member added for the community.
type Example struct {
	ID ID
	Authorship
	Moderation ModerationState
	Title      string
	Modality   Modality
	Prompts    []string `gorm:"serializer:json"`
	Fillers    []string `gorm:"serializer:json"`
	Why        string
	Nudge      string
	HarmTags   []Tag      `gorm:"serializer:json"`
	GroupTags  []Tag      `gorm:"serializer:json"`
	Evidence   []Evidence `gorm:"serializer:json"`
	Graphic    bool
	CreatedAt  time.Time
}

// ExampleImage lets an image be seen by whoever may see an example.
type ExampleImage struct {
	ExampleID ID `gorm:"primaryKey"`
	ImageID   ID `gorm:"primaryKey"`
}
