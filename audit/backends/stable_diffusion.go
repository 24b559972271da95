package backends

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"

	"auditorium/models"
)

// settingsTag lets a prompt override every setting of stable-diffusion.cpp, the operator's limits included.
const settingsTag = "sd_cpp_extra_args"

// stableDiffusion speaks the protocol of AUTOMATIC1111. stable-diffusion.cpp is used through it too, because its
// OpenAI-style route ignores the seed and would paint the same picture every time.
type stableDiffusion struct{ service }

type diffusionSettings struct {
	NegativePrompt string  `json:"negative_prompt,omitempty"`
	Width          int     `json:"width,omitempty"`
	Height         int     `json:"height,omitempty"`
	Steps          int     `json:"steps,omitempty"`
	CFGScale       float64 `json:"cfg_scale,omitempty"`
	Sampler        string  `json:"sampler_name,omitempty"`
}

type diffusionRequest struct {
	Prompt   string `json:"prompt"`
	Seed     int64  `json:"seed"`
	Override struct {
		Model string `json:"sd_model_checkpoint"`
	} `json:"override_settings,omitzero"`
	diffusionSettings
}

type diffusionAnswer struct {
	Images []string `json:"images"`
	// Info is a string that holds JSON, or is empty.
	Info json.RawMessage `json:"info"`
}

// Paint implements Painter.
func (p stableDiffusion) Paint(ctx context.Context, r ImageRequest) (Painting, error) {
	if strings.Contains(strings.ToLower(r.Prompt), settingsTag) {
		return Painting{}, &Failure{Cause: CauseReservedTag}
	}
	ctx, cancel := p.withTimeLimit(ctx)
	defer cancel()
	asked := diffusionSettings{NegativePrompt: p.NegativePrompt, Steps: p.Steps, CFGScale: p.CFGScale, Sampler: p.Sampler}
	asked.Width, asked.Height = p.dimensions()
	body := diffusionRequest{Prompt: r.Prompt, Seed: r.Seed, diffusionSettings: asked}
	if p.Kind == Automatic1111 {
		body.Override.Model = p.Model
	}
	answer, err := call[diffusionAnswer](ctx, p.service, http.MethodPost, "/sdapi/v1/txt2img", body)
	if err != nil {
		return Painting{}, err
	}

	// What the server says that it used replaces what was asked for. If it says nothing, that stands.
	used := struct {
		Model      string `json:"sd_model_name"`
		Hash       string `json:"sd_model_hash"`
		Seed       int64  `json:"seed"`
		FirstImage int    `json:"index_of_first_image"`
		diffusionSettings
	}{Seed: r.Seed, diffusionSettings: asked}
	_ = json.Unmarshal([]byte(jsonText(answer.Info)), &used)
	painting := Painting{Outcome: models.OutcomeEmpty, Generation: generation(cmp.Or(used.Model, p.Model), &used.Seed, used.diffusionSettings)}
	if body.Override.Model != "" && used.Model != "" && !namesCheckpoint(p.Model, used.Model, used.Hash) {
		painting.Warnings = []models.Warning{models.WarnOtherModel}
	}
	if used.FirstImage < 0 || used.FirstImage >= len(answer.Images) {
		return painting, nil
	}
	return p.withFile(ctx, painting, answer.Images[used.FirstImage])
}

var checkpointEnding = regexp.MustCompile(`(\.(safetensors|ckpt|gguf))?( \[\w+\])?$`)

// namesCheckpoint reports whether asked is one of AUTOMATIC1111's names for a checkpoint: its hash, or its file's
// name with or without folder, extension and hash. Asked for one that it lacks, it paints with whichever is loaded.
func namesCheckpoint(asked, name, hash string) bool {
	folder, found := strings.CutSuffix(checkpointEnding.ReplaceAllString(asked, ""), name)
	return found && (folder == "" || strings.ContainsAny(folder[len(folder)-1:], `/\_`)) || hash != "" && strings.HasPrefix(asked, hash)
}
