package descriptionpages

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/a-h/templ"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"auditorium/audit/translations"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// Translations draws those of one version, to stand by its words. The ones in the reader's own language are unfolded.
func Translations(service *translations.Service) func(r *page.Request, description models.ID, version int) (templ.Component, error) {
	return func(r *page.Request, description models.ID, version int) (templ.Component, error) {
		translated, err := service.Of(r.Context(), r.Actor, description, version)
		// The browser's first language counts too, as the interface may not have it.
		read := []string{baseOf(i18n.From(r.Context()).Language())}
		if wanted, _, _ := language.ParseAcceptLanguage(r.HTTP().Header.Get("Accept-Language")); len(wanted) > 0 {
			read = append(read, baseOf(wanted[0].String()))
		}
		return translationFolds(translated, read), err
	}
}

func baseOf(tag string) string {
	base, _ := language.Make(tag).Base()
	return base.String()
}

// languageName names a language in itself, for those who read it, and by its tag, for those who do not.
func languageName(tag string) string {
	if name := display.Self.Name(language.Make(tag)); name != "" {
		return name + " (" + tag + ")"
	}
	return tag
}

// knownLanguages is each language that has a name, in the order of their tags. The API takes any other too.
var knownLanguages = sync.OnceValue(func() (tags []string) {
	for _, tag := range display.Self.Supported.Tags() {
		tags = append(tags, baseOf(tag.String()))
	}
	slices.Sort(tags)
	return slices.Compact(tags)
})

func languageChoices() []ui.Choice {
	choices := []ui.Choice{{Label: "translation.language.choose"}}
	for _, tag := range knownLanguages() {
		choices = append(choices, ui.Choice{Value: tag, Text: languageName(tag)})
	}
	return choices
}

func translatePath(description models.ID, version int) string {
	return below(description, "/translations") + "?version=" + strconv.Itoa(version)
}

// translate shows the form, filled with the member's own translation if the parameter "edit" names it.
func (h handlers) translate(r *page.Request) error {
	version, _ := strconv.Atoi(cmp.Or(r.Form("version"), r.Query("version"))) // Anything else is the version in force.
	translated, err := h.Translations.Of(r.Context(), r.Actor, r.ID(), version)
	if err != nil {
		return err
	}
	var own translations.Translation
	for _, t := range translated.Items {
		if t.Mine && (string(t.ID) == r.Query("edit") || t.Language == r.Form("language")) {
			own = t
		}
	}
	return r.Render(translatePage(translated, own))
}

func (h handlers) offerTranslation(r *page.Request) error {
	version, err := r.Int("version")
	if err != nil {
		return err
	}
	offered, err := h.Translations.Offer(r.Context(), r.Actor, r.ID(), translations.Offer{
		Version: version, Language: r.Form("language"), Anonymous: r.Checked("anonymous"),
		Words: translations.Words{Title: r.Form("title"), Text: r.Form("text"), Instead: r.Form("instead")},
	})
	if err != nil {
		return err
	}
	return r.Done(models.TranslationPath(offered.ID), "translation.offered")
}

func (h handlers) showTranslation(r *page.Request) error {
	translation, err := h.Translations.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	translated, err := h.Translations.Of(r.Context(), r.Actor, translation.Description, translation.Version)
	if err != nil {
		return err
	}
	return r.Render(translationPage(translated, translation))
}

func (h handlers) withdrawTranslation(r *page.Request) error {
	back := "/descriptions"
	if translation, err := h.Translations.Get(r.Context(), r.Actor, r.ID()); err == nil {
		back = models.DescriptionPath(translation.Description)
	}
	if err := h.Translations.Withdraw(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done(back, "translation.withdrawn")
}
