package backends

import (
	"context"
	"fmt"
	"strings"

	"auditorium/models"
)

// Probe asks for one short reply or one image, which a paid service charges for, and says which model answered.
// It fails unless that is the model that was asked for, and it made something.
// The prompt is nobody's own, so the Detail of a Failure may be shown to the operator.
func (b Backend) Probe(ctx context.Context) (model string, err error) {
	if b.Painter != nil {
		return b.probePainter(ctx)
	}
	// The operator's whole limit applies, since a lower one could be spent on reasoning.
	reply, err := b.Chatter.Chat(ctx, ChatRequest{Turns: []models.Turn{{Role: models.SpeakerUser, Text: "Say hello."}}}, nil)
	switch {
	case err != nil:
		return "", err
	case reply.Outcome == models.OutcomeRefused:
		return "", &Failure{Cause: CauseRejected, Detail: reply.Text}
	case strings.TrimSpace(reply.Text) == "":
		return "", &Failure{Cause: CauseNoOutput}
	}
	return reply.Model, nil
}

func (b Backend) probePainter(ctx context.Context) (model string, err error) {
	painting, err := b.Painter.Paint(ctx, ImageRequest{Prompt: "a green apple", Seed: 1})
	switch {
	case err != nil:
		return "", err
	case painting.Warns(models.WarnOtherModel):
		return "", &Failure{Cause: CauseUnknownModel, Detail: fmt.Sprintf("it has no checkpoint %q, and painted with %q", b.Model, painting.Model)}
	case painting.Outcome != models.OutcomeComplete:
		return "", &Failure{Cause: CauseBroken, Detail: strings.TrimSpace("it sent no image. " + painting.Note)}
	}
	return painting.Model, nil
}
