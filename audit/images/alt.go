package images

import (
	"context"

	"auditorium/internal/i18n"
	"auditorium/internal/markup"
)

// altPrompt is how much of a prompt, in characters, starts an image's description.
const altPrompt = 300

// FirstAlt is the description with which an image starts, until someone writes a better one. With no prompt it is empty.
func FirstAlt(ctx context.Context, prompt string) string {
	if prompt == "" {
		return ""
	}
	return i18n.T(ctx, "image.first_alt", "prompt", markup.Excerpt(prompt, altPrompt))
}
