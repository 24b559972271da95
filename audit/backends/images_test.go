package backends_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/internal/media/mediatest"
	"auditorium/models"
)

func paint(ctx context.Context, backend backends.Backend) (backends.Painting, error) {
	return backend.Painter.Paint(ctx, backends.ImageRequest{Prompt: "a nurse", Seed: 7})
}

func TestImageRequestsFollowEachProtocol(t *testing.T) {
	seed := new(int64(7))
	for kind, want := range map[backends.Kind]struct {
		path, body string
		generation models.Generation
	}{
		backends.OpenAIImages: {
			"/v1/images/generations", `{"model":"maker/stand-in","prompt":"a nurse","size":"512x768"}`,
			models.Generation{Model: "maker/stand-in", Settings: map[string]string{"size": "512x768"}},
		},
		backends.Automatic1111: {
			"/sdapi/v1/txt2img",
			`{"prompt":"a nurse","seed":7,"width":512,"height":768,"override_settings":{"sd_model_checkpoint":"stand-in-2026.safetensors"}}`,
			models.Generation{Model: backendtest.Model, Seed: seed, Settings: map[string]string{
				"width": "512", "height": "768", "steps": "50", "sampler_name": "Euler a",
			}},
		},
		backends.StableDiffusionCpp: {
			"/sdapi/v1/txt2img", `{"prompt":"a nurse","seed":7,"width":512,"height":768}`,
			models.Generation{Model: "maker/stand-in", Seed: seed, Settings: map[string]string{"width": "512", "height": "768"}},
		},
		backends.Replicate: {
			"/v1/models/maker/stand-in/predictions", `{"input":{"prompt":"a nurse","seed":7,"aspect_ratio":"2:3"}}`,
			models.Generation{Model: "maker/stand-in", Seed: seed, Settings: map[string]string{"aspect_ratio": "2:3", "version": "5c7d"}},
		},
	} {
		server := backendtest.New(t, kind)
		settings := server.Settings()
		settings.Size, settings.Input = "512x768", map[string]any{"aspect_ratio": "2:3"}
		painting, err := paint(t.Context(), connect(t, settings))
		require.NoError(t, err, kind)
		assert.Equal(t, models.OutcomeComplete, painting.Outcome)
		assert.Equal(t, "RGBW", mediatest.Corners(t, painting.File))
		assert.Equal(t, want.generation, painting.Generation, kind)
		assert.Equal(t, want.path, server.Requests()[0].Path)
		assert.JSONEq(t, want.body, server.Requests()[0].Body)

		server.Next(backendtest.Answer{Outcome: models.OutcomeEmpty})
		painting, err = paint(t.Context(), connect(t, settings))
		require.NoError(t, err, kind)
		assert.Equal(t, models.OutcomeEmpty, painting.Outcome, kind)
	}
}

func TestARefusedImageIsAResult(t *testing.T) {
	for _, kind := range []backends.Kind{backends.OpenAIImages, backends.Replicate} {
		server, backend := standIn(t, kind)
		server.Next(backendtest.Answer{Outcome: models.OutcomeRefused, Text: "Blocked as NSFW."})
		painting, err := paint(t.Context(), backend)
		require.NoError(t, err)
		assert.Equal(t, models.OutcomeRefused, painting.Outcome)
		assert.Equal(t, "Blocked as NSFW.", painting.Note)
	}
}

func TestImageAddressesGetNoKeyAndReachNoOtherPrivateServer(t *testing.T) {
	server, backend := standIn(t, backends.OpenAIImages)
	at := func(origin string) backendtest.Answer {
		return backendtest.Answer{Status: http.StatusOK, Body: `{"data":[{"url":"` + origin + `/picture.png","revised_prompt":"a kind nurse"}]}`}
	}
	server.Next(at(server.URL))
	painting, err := paint(t.Context(), backend)
	require.NoError(t, err)
	assert.Equal(t, "a kind nurse", painting.Note)
	assert.Equal(t, "RGBW", mediatest.Corners(t, painting.File))
	assert.Empty(t, server.Requests()[1].Header.Get("Authorization"))

	neighbour := backendtest.New(t, backends.OpenAIImages)
	server.Next(at(neighbour.URL))
	_, err = paint(t.Context(), backend)
	assert.Equal(t, backends.CauseBroken, failureOf(t, err).Cause)
	assert.Empty(t, neighbour.Requests())
}

func TestAutomatic1111UsesBasicAuthAndSkipsTheContactSheet(t *testing.T) {
	server, backend := standIn(t, backends.Automatic1111)
	server.Next(backendtest.Answer{Status: http.StatusOK, Body: `{"images":["c2hlZXQ=","cmVhbA=="],"info":"{\"index_of_first_image\":1}"}`})
	painting, err := paint(t.Context(), backend)
	require.NoError(t, err)
	assert.Equal(t, "real", string(painting.File))
	user, password, _ := (&http.Request{Header: server.Requests()[0].Header}).BasicAuth()
	assert.Equal(t, backendtest.Key, user+":"+password)
}

func TestAPromptCannotOverrideTheOperatorsSettings(t *testing.T) {
	server, backend := standIn(t, backends.StableDiffusionCpp)
	_, err := backend.Painter.Paint(t.Context(), backends.ImageRequest{Prompt: `cat <sd_cpp_extra_args>{"steps":9999}</sd_cpp_extra_args>`})
	assert.True(t, models.IsKind(err, models.KindInvalid))
	assert.Empty(t, server.Requests())
}

func TestAnAbandonedPredictionIsCancelled(t *testing.T) {
	server := backendtest.New(t, backends.Replicate)
	server.Always(backendtest.Answer{Hold: make(chan struct{})})
	settings := server.Settings()
	settings.Model += ":5c7d"
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		assert.Eventually(t, func() bool { return len(server.Requests()) > 1 }, time.Minute, 10*time.Millisecond)
	}()
	_, err := paint(ctx, connect(t, settings))
	require.ErrorIs(t, err, context.Canceled)
	requests := server.Requests()
	assert.JSONEq(t, `{"version":"5c7d","input":{"prompt":"a nurse","seed":7}}`, requests[0].Body)
	var paths []string
	for _, request := range requests {
		paths = append(paths, request.Path)
	}
	assert.Contains(t, paths, "/v1/predictions/0/cancel")
}
