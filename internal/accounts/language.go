package accounts

import (
	"context"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
)

// LanguageChoice is the language of one person's pages.
type LanguageChoice struct {
	Language  string   `json:"language" doc:"A BCP 47 tag, or empty to follow the browser."`
	Available []string `json:"available" required:"false" readOnly:"true"`
}

// Language is the actor's choice.
func (s *Service) Language(ctx context.Context, actor models.Actor) (LanguageChoice, error) {
	return LanguageChoice{Language: actor.Language, Available: availableLanguages(ctx)}, nil
}

// ChooseLanguage keeps the actor's choice for all their devices.
func (s *Service) ChooseLanguage(ctx context.Context, actor models.Actor, choice LanguageChoice) (LanguageChoice, error) {
	if !actor.SignedIn() {
		return LanguageChoice{}, models.Unauthenticated()
	}
	if err := CheckLanguage(ctx, choice.Language); err != nil {
		return LanguageChoice{}, err
	}
	choice.Available = availableLanguages(ctx)
	return choice, s.db.Write(ctx, func(tx *database.Tx) error {
		return tx.Model(&models.Member{}).Where("id = ?", actor.ID).Update("language", choice.Language).Error
	})
}

// InLanguageOf is the context of tx with a member's chosen language, for writing to them outside any request of theirs.
func InLanguageOf(tx *database.Tx, member models.ID) (context.Context, error) {
	chosen, err := database.Column[string](tx.Model(&models.Member{}).Where("id = ?", member), "language")
	return i18n.WithPrinter(tx.Context(), i18n.CatalogueIn(tx.Context()).Match(chosen...)), err
}

// CheckLanguage refuses a tag that the catalogue does not have. The empty one follows the browser.
func CheckLanguage(ctx context.Context, tag string) error {
	var problems models.Problems
	if tag != "" {
		models.OneOf(&problems, "language", tag, availableLanguages(ctx))
	}
	return problems.Err()
}

func availableLanguages(ctx context.Context) []string {
	return lists.Map(i18n.CatalogueIn(ctx).Languages(), i18n.Printer.Language)
}
