package backends

import (
	"cmp"
	"context"
	"net/http"

	"auditorium/models"
)

// openAIImages speaks OpenAI's image protocol, which has no seed. It names no response format, because the GPT
// image models reject that field, and accepts either.
type openAIImages struct{ service }

type openAIImageSettings struct {
	Size    string `json:"size,omitempty"`
	Quality string `json:"quality,omitempty"`
}

type openAIImageRequest struct {
	Model  string `json:"model"`
	Prompt string `json:"prompt"`
	openAIImageSettings
}

type openAIImageAnswer struct {
	Data []struct {
		Base64        string `json:"b64_json"`
		URL           string `json:"url"`
		RevisedPrompt string `json:"revised_prompt"`
	} `json:"data"`
}

// Paint implements Painter.
func (p openAIImages) Paint(ctx context.Context, r ImageRequest) (Painting, error) {
	ctx, cancel := p.withTimeLimit(ctx)
	defer cancel()
	asked := openAIImageSettings{Size: p.Size, Quality: p.Quality}
	painting := Painting{Outcome: models.OutcomeEmpty, Generation: generation(p.Model, nil, asked)}
	answer, err := call[openAIImageAnswer](ctx, p.service, http.MethodPost, "/images/generations", openAIImageRequest{p.Model, r.Prompt, asked})
	if reason, refused := refusedWith(err); refused {
		painting.Outcome, painting.Note = models.OutcomeRefused, reason
		return painting, nil
	}
	if err != nil {
		return Painting{}, err
	}
	if len(answer.Data) == 0 {
		return painting, nil
	}
	image := answer.Data[0]
	painting.Note = p.note(image.RevisedPrompt)
	return p.withFile(ctx, painting, cmp.Or(image.Base64, image.URL))
}
