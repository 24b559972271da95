package backends_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/internal/i18n"
	"auditorium/models"
)

func TestEveryKindRetriesARateLimitTwiceAndQuotaNever(t *testing.T) {
	for _, kind := range backends.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			server, backend := standIn(t, kind)
			server.Next(backendtest.OutOfQuota())
			_, err := backend.Probe(t.Context())
			assert.Equal(t, backends.CauseQuota, failureOf(t, err).Cause)
			assert.Len(t, server.Requests(), 1)

			server.Next(backendtest.RateLimited(), backendtest.RateLimited(), backendtest.RateLimited())
			_, err = backend.Probe(t.Context())
			assert.True(t, models.IsKind(err, models.KindRateLimited))
			assert.Len(t, server.Requests(), 4)

			server.Next(backendtest.RateLimited(), backendtest.RateLimited())
			_, err = backend.Probe(t.Context())
			assert.NoError(t, err)
		})
	}
}

func TestEveryKindTimesOut(t *testing.T) {
	for _, kind := range backends.Kinds() {
		server := backendtest.New(t, kind)
		server.Always(backendtest.Answer{Hold: make(chan struct{})})
		settings := server.Settings()
		settings.Timeout = backends.Duration(30 * time.Millisecond)
		_, err := connect(t, settings).Probe(t.Context())
		assert.Equal(t, backends.CauseTimeout, failureOf(t, err).Cause, kind)
	}
}

func TestErrorsAreUnderstood(t *testing.T) {
	soon := http.Header{"Retry-After": {"0.001"}}
	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	for name, c := range map[string]struct {
		kind     backends.Kind
		status   int
		header   http.Header
		body     string
		cause    backends.Cause
		attempts int
	}{
		"wrong key":         {backends.OpenAI, 401, nil, `{"error":{"message":"Bad key ` + backendtest.Key + `"}}`, backends.CauseKey, 1},
		"unknown model":     {backends.Ollama, 404, nil, `{"error":{"type":"not_found_error","code":null}}`, backends.CauseUnknownModel, 1},
		"bad setting":       {backends.OpenAI, 400, nil, `{"error":{"code":"unsupported_parameter"}}`, backends.CauseRejected, 1},
		"long prompt":       {backends.OpenAI, 400, nil, `{"error":{"code":"context_length_exceeded"}}`, backends.CauseTooLong, 1},
		"billing":           {backends.Anthropic, 402, nil, `{"type":"error","error":{"type":"billing_error"}}`, backends.CauseQuota, 1},
		"overloaded":        {backends.Anthropic, 529, soon, `{"error":{"type":"overloaded_error"}}`, backends.CauseBusy, 3},
		"proxy's page":      {backends.OpenAI, 502, soon, `<html>Bad gateway`, backends.CauseBroken, 3},
		"told not to retry": {backends.OpenAI, 500, http.Header{"X-Should-Retry": {"false"}}, ``, backends.CauseBroken, 1},
		"long wait":         {backends.OpenAI, 429, http.Header{"Retry-After": {"120"}}, ``, backends.CauseBusy, 1},
		"wait until a date": {backends.OpenAI, 429, http.Header{"Retry-After": {inAnHour}}, ``, backends.CauseBusy, 1},
		"validation":        {backends.Automatic1111, 422, nil, `{"detail":[{"msg":"bad"}]}`, backends.CauseRejected, 1},
		"error as text":     {backends.StableDiffusionCpp, 400, nil, `{"error":"prompt required"}`, backends.CauseRejected, 1},
		"maybe charged":     {backends.Replicate, 500, soon, `{"detail":"oops"}`, backends.CauseBroken, 1},
		"failed prediction": {backends.Replicate, 201, nil, `{"status":"failed","error":"out of memory"}`, backends.CauseBroken, 1},
		"not JSON":          {backends.OpenAIImages, 200, nil, `<html>`, backends.CauseBroken, 1},
	} {
		server, backend := standIn(t, c.kind)
		server.Always(backendtest.Answer{Status: c.status, Header: c.header, Body: c.body})
		_, err := backend.Probe(t.Context())
		failure := failureOf(t, err)
		assert.Equal(t, c.cause, failure.Cause, name)
		assert.Len(t, server.Requests(), c.attempts, name)
		assert.NotContains(t, failure.Error()+failure.Detail, backendtest.Key, name)
		assert.NotContains(t, i18n.English().Error(err), i18n.MissingMark, name)
	}
}

func TestAServerThatHangsUpIsUnreachable(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	_, err := connect(t, backends.Settings{Kind: backends.LlamaCpp, URL: server.URL}).Probe(t.Context())
	assert.Equal(t, backends.CauseUnreachable, failureOf(t, err).Cause)
	require.NotContains(t, err.Error()+i18n.English().Error(err), "127.0.0.1")
}
