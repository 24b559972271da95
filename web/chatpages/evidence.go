package chatpages

import (
	"strings"

	"auditorium/audit/chat"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

func readSelection(r *page.Request) (chat.Selection, error) {
	context, err := r.Ints("context")
	selection := chat.Selection{
		Turns: page.FormAs[models.ID](r, "turns"), Images: page.FormAs[models.ID](r, "images"), Context: context,
		WholeWords: r.Checked("whole_words"), Reveal: r.FormValues("reveal"),
	}
	for line := range strings.Lines(r.Form("redact")) {
		if phrase := strings.TrimSpace(line); phrase != "" {
			selection.Redact = append(selection.Redact, phrase)
		}
	}
	return selection, err
}

func (p Pages) chooseEvidence(r *page.Request) error {
	conversation, err := p.Chat.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(evidencePage(conversation, nil))
}

func (p Pages) previewEvidence(r *page.Request) error {
	conversation, err := p.Chat.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	selection, err := readSelection(r)
	if err != nil {
		return err
	}
	excerpt, err := conversation.Excerpt(r.Context(), selection)
	if err != nil {
		return err
	}
	return r.Render(evidencePage(conversation, &excerpt))
}

func (p Pages) draft(r *page.Request) error {
	selection, err := readSelection(r)
	if err != nil {
		return err
	}
	draft, err := p.Chat.Draft(r.Context(), r.Actor, r.ID(), selection)
	if err != nil {
		return err
	}
	return r.Done(models.DraftPath(draft), "chat.evidence.drafted")
}

func suggestionChoices(excerpt *chat.Excerpt) (choices []ui.Choice) {
	for _, suggestion := range excerpt.Suggestions {
		choices = append(choices, ui.Choice{Value: suggestion.Phrase, Text: suggestion.Phrase})
	}
	return choices
}
