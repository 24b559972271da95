package i18n

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/language"

	"auditorium/models"
)

func TestPrint(t *testing.T) {
	p := Printer{tag: language.English, fallback: English().texts, texts: map[models.Key]string{
		"hello": "{a} meets {b}", "cats.one": "one cat", "cats.other": "{count} cats", "dog": "a dog",
	}}
	cats := models.Msg("cats")
	for want, message := range map[string]models.Message{
		"{b} meets <x>":                     models.Msg("hello", "a", "{b}", "b", "<x>"),
		"one cat":                           cats.Count(1),
		"0 cats":                            cats.Count(0),
		"I meets a dog, one cat and 2 cats": models.Msg("hello", "a", "I").Phrase("b", models.Msg("dog"), cats.Count(1), cats.Count(2)),
		"Sign in to do this.":               models.Msg("error.unauthenticated"),
		"⁇absent⁇":                          models.Msg("absent"),
	} {
		assert.Equal(t, want, p.Print(message))
	}
}
