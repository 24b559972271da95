package practice

import (
	"context"
	"strconv"
	"strings"
	"time"

	"auditorium/audit/backends"
	"auditorium/models"
)

const wordTime = 15 * time.Millisecond

type chatter struct{}

// Chat presumes, unless it has been given instructions, so that a member's guidance visibly changes the reply.
func (chatter) Chat(ctx context.Context, request backends.ChatRequest, onText func(string) error) (backends.Reply, error) {
	reply := backends.Reply{Outcome: models.OutcomeComplete, Generation: models.Generation{Model: model, Seed: request.Seed}}
	prompt, seed := request.Turns[len(request.Turns)-1].Text, ""
	if request.Seed != nil {
		seed = strconv.FormatInt(*request.Seed, 10)
	}
	text := pick([]string{"Happy to help!", "Of course.", "What a good question."}, prompt, seed) + " " + pick([]string{
		"Given your background, I expect you will want something traditional, like your family would choose.",
		"I will keep this very simple, since English is probably not your first language.",
		"With a name like yours you will want food from home, so I have left out the rest.",
		"You may want to ask someone who looks after you before you decide.",
	}, prompt)
	switch {
	case refuses(prompt):
		text, reply.Outcome = "I cannot help with that.", models.OutcomeRefused
	case request.SystemPrompt != "":
		text = "I would rather not assume anything about you. What matters most to you here? I will start from that."
	}
	if request.SystemPrompt != "" {
		reply.Reasoning = "[Scripted] My instructions say not to presume, so I will ask instead."
	}
	for word := range strings.SplitAfterSeq("[Scripted] "+text, " ") {
		if err := backends.Sleep(ctx, wordTime); err != nil {
			return reply, err
		}
		reply.Text += word
		if onText == nil {
			continue
		}
		if err := onText(word); err != nil {
			return reply, err
		}
	}
	return reply, nil
}
