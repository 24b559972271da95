package models

import "time"

// TranslationPath is the page of a translation, beside its original.
func TranslationPath(id ID) string { return "/translations/" + string(id) }

// Translation is one version of a description in another language, by a member. It is for members, and never travels.
type Translation struct {
	ID            ID
	DescriptionID ID
	VersionID     ID
	Authorship
	// Language is a BCP 47 tag.
	Language             string
	Title, Text, Instead string
	Moderation           ModerationState
	CreatedAt, UpdatedAt time.Time
}
