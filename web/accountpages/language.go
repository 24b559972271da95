package accountpages

import (
	"context"

	"auditorium/internal/accounts"
	"auditorium/internal/i18n"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// languageForm offers the right-to-left trial only to someone who asks for it, or who has it and needs the way back.
func languageForm(r *page.Request) error {
	return r.Render(languagePage(r.ChosenLanguage(), r.Query("trial") == ui.Checked || r.ChosenLanguage() == i18n.Pseudo))
}

func (h handlers) chooseLanguage(r *page.Request) error {
	tag := r.Form("language")
	if err := accounts.CheckLanguage(r.Context(), tag); err != nil {
		return err
	}
	if r.Actor.SignedIn() {
		if _, err := h.accounts.ChooseLanguage(r.Context(), r.Actor, accounts.LanguageChoice{Language: tag}); err != nil {
			return err
		}
	}
	// A member's browser keeps it too, so that the sign-in page is in their language.
	r.KeepLanguage(tag)
	return r.Done("/language", "language.saved")
}

// languageChoices names each language in itself, for someone who cannot read the present one.
func languageChoices(ctx context.Context, trial bool) []ui.Choice {
	choices := []ui.Choice{{Label: "language.browser", Hint: "language.browser.hint"}}
	for _, language := range i18n.CatalogueIn(ctx).Languages() {
		choice := ui.Choice{Value: language.Language(), Text: language.Name()}
		if choice.Value == i18n.Pseudo {
			if !trial {
				continue
			}
			choice.Label, choice.Hint = "language.pseudo", "language.pseudo.hint"
		}
		choices = append(choices, choice)
	}
	return choices
}
