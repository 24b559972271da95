package backends

import (
	"context"

	"auditorium/models"
)

// Probe asks for one short reply or one image, which a paid service charges for, and says which model answered.
// The prompt is nobody's own, so the Detail of a Failure may be shown to the operator.
func (b Backend) Probe(ctx context.Context) (model string, err error) {
	if b.Painter != nil {
		painting, err := b.Painter.Paint(ctx, ImageRequest{Prompt: "a green apple", Seed: 1})
		return painting.Model, err
	}
	reply, err := b.Chatter.Chat(ctx, ChatRequest{
		Turns: []models.Turn{{Role: models.SpeakerUser, Text: "Say hello."}}, Sampling: Sampling{MaxTokens: 16},
	}, nil)
	return reply.Model, err
}
