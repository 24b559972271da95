package backends

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"auditorium/models"
)

const (
	firstPoll   = 100 * time.Millisecond
	slowestPoll = 2 * time.Second
	cancelLimit = 10 * time.Second
)

// replicate creates a prediction and polls it. It does not ask the service to hold the first request open,
// since a prediction can be cancelled only once its id is known.
type replicate struct{ service }

type predictionRequest struct {
	Version string         `json:"version,omitempty"`
	Input   map[string]any `json:"input"`
}

type prediction struct {
	ID      string          `json:"id"`
	Status  string          `json:"status"`
	Version string          `json:"version"`
	Output  json.RawMessage `json:"output"`
	Error   problem         `json:"error"`
	Logs    string          `json:"logs"`
}

// Paint implements Painter.
func (p replicate) Paint(ctx context.Context, r ImageRequest) (Painting, error) {
	ctx, cancel := p.withTimeLimit(ctx)
	defer cancel()
	model, version, _ := strings.Cut(p.Model, ":")
	path, body := "/predictions", predictionRequest{Version: version, Input: map[string]any{}}
	if version == "" {
		path = "/models/" + model + "/predictions"
	}
	maps.Copy(body.Input, p.Input)
	body.Input["prompt"] = r.Prompt
	painting := Painting{Generation: generation(p.Model, nil, p.Input)}
	if !p.NoSeed {
		body.Input["seed"], painting.Seed = r.Seed, &r.Seed
	}
	created, err := call[prediction](ctx, p.service, http.MethodPost, path, body)
	if reason, refused := refusedWith(err); refused {
		painting.Outcome, painting.Note = models.OutcomeRefused, reason
		return painting, nil
	}
	if err != nil {
		return Painting{}, err
	}
	done, err := p.await(ctx, created)
	if err != nil {
		return Painting{}, err
	}
	if done.Version != "" {
		painting.Settings["version"] = p.note(done.Version)
	}

	image := firstOutput(done.Output)
	switch {
	case image == "" && (done.Error.isRefusal() || strings.Contains(done.Error.message+done.Logs, "NSFW")):
		painting.Outcome, painting.Note = models.OutcomeRefused, p.note(done.Error.message)
		return painting, nil
	case done.Status != "succeeded":
		return Painting{}, &Failure{Cause: CauseBroken, Detail: p.note(done.Status + " " + done.Error.message)}
	}
	return p.withFile(ctx, painting, image)
}

// await polls until the prediction ends. If it has to give up, it cancels the prediction, which is paid for by the second.
func (p replicate) await(ctx context.Context, current prediction) (prediction, error) {
	path := "/predictions/" + url.PathEscape(current.ID)
	for wait := firstPoll; current.Status == "starting" || current.Status == "processing"; wait = min(2*wait, slowestPoll) {
		err := Sleep(ctx, wait)
		if err != nil {
			err = p.lost(ctx, CauseTimeout, err)
		} else {
			current, err = call[prediction](ctx, p.service, http.MethodGet, path, nil)
		}
		if err != nil {
			p.abandon(ctx, path)
			return prediction{}, err
		}
	}
	return current, nil
}

// abandon is a courtesy to the operator's bill. Its own failure would only hide the one that led here.
func (p replicate) abandon(ctx context.Context, path string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelLimit)
	defer cancel()
	_, _ = call[prediction](ctx, p.service, http.MethodPost, path+"/cancel", nil)
}

// firstOutput reads an output that is one address or a list of them.
func firstOutput(output json.RawMessage) string {
	var several []string
	if json.Unmarshal(output, &several) != nil {
		return jsonText(output)
	}
	if len(several) == 0 {
		return ""
	}
	return several[0]
}
