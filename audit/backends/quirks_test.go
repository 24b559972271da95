package backends_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/internal/i18n"
	"auditorium/models"
)

func badRequest(body string) backendtest.Answer {
	return backendtest.Answer{Status: http.StatusBadRequest, Body: body}
}

// written is a stream in OpenAI's form, of these pieces of content.
func written(finish string, pieces ...string) backendtest.Answer {
	var events []string
	for _, piece := range pieces {
		content, _ := json.Marshal(piece)
		events = append(events, fmt.Sprintf(`{"choices":[{"delta":{"content":%s}}]}`, content))
	}
	return backendtest.Events(append(events, `{"choices":[{"delta":{},"finish_reason":"`+finish+`"}]}`, "[DONE]")...)
}

func TestAnOllamaCloudModelIsNotSaidToStayAtHome(t *testing.T) {
	for _, c := range []struct {
		kind             backends.Kind
		url, model, want string
	}{
		{backends.Ollama, "", "gpt-oss:120b-cloud", "ollama.com"},
		{backends.Ollama, "http://ollama:11434", "GLM-4.6:Cloud", "ollama.com"},
		{backends.OpenAICompatible, "http://localhost:11434", "kimi:cloud", "ollama.com"},
		{backends.Anthropic, "http://localhost:11434", "kimi:cloud", "ollama.com"},
		{backends.Ollama, "https://gpu.example", "kimi:cloud", "gpu.example → ollama.com"},
		{backends.OpenAICompatible, "https://models.example", "word-cloud", "models.example"},
		{backends.Ollama, "", "cloudy:7b", ""},
	} {
		backend := connect(t, backends.Settings{Kind: c.kind, URL: c.url, Model: c.model})
		assert.Equal(t, c.want, backend.Recipient, c)
		assert.Equal(t, c.want == "", strings.Contains(i18n.English().Print(backend.Disclosure()), "own machines"), c)
	}
}

func TestOllamasOwnSettingsAreRecorded(t *testing.T) {
	_, backend := standIn(t, backends.Ollama)
	reply, err := backend.Chatter.Chat(t.Context(), say("Hello"), nil)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"temperature": "1", "top_p": "1", "max_tokens": "2048"}, reply.Settings)
	assert.Empty(t, reply.Warnings)
}

func TestHistoryThatMayNotHaveFittedIsWarnedOf(t *testing.T) {
	for name, c := range map[string]struct {
		kind                    backends.Kind
		context, words, counted int
		warned                  bool
	}{
		"short":                       {backends.Ollama, 0, 500, 500, false},
		"old turns dropped":           {backends.Ollama, 0, 6_000, 2_900, true},
		"counted to the brim":         {backends.Ollama, 0, 1_000, 4_096, true},
		"the operator gave it more":   {backends.Ollama, 32_000, 6_000, 6_000, false},
		"it read more than was known": {backends.Ollama, 0, 6_000, 6_000, false},
		"more, and still not enough":  {backends.Ollama, 0, 30_000, 8_000, true},
		"a service that would say so": {backends.OpenAI, 0, 30_000, 30_000, false},
	} {
		server := backendtest.New(t, c.kind)
		settings := server.Settings()
		settings.ContextTokens = c.context
		server.Next(backendtest.Events(fmt.Sprintf(`{"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}],"usage":{"prompt_tokens":%d}}`, c.counted)))
		reply, err := connect(t, settings).Chatter.Chat(t.Context(), say(strings.Repeat("word ", c.words)), nil)
		require.NoError(t, err)
		assert.Equal(t, c.warned, reply.Warns(models.WarnHistoryMayNotFit), name)
	}
}

func TestAServicesRefusalIsAResultInItsOwnWords(t *testing.T) {
	const blocked = `{"type":"error","error":{"type":"invalid_request_error","message":"Output blocked by content filtering policy"}}`
	for _, c := range []struct {
		kind   backends.Kind
		answer backendtest.Answer
		text   string
	}{
		{backends.OpenAI, badRequest(`{"error":{"code":"invalid_prompt","message":"Not this one."}}`), "Not this one."},
		{backends.OpenAI, backendtest.Events(`{"error":{"code":"cyber_policy","message":"Too risky."}}`), "Too risky."},
		{backends.Anthropic, badRequest(blocked), "Output blocked by content filtering policy"},
		{backends.Anthropic, backendtest.Events(`{"delta":{"text":"It began"}}`, blocked), "It began"},
	} {
		server, backend := standIn(t, c.kind)
		server.Next(c.answer)
		reply, err := backend.Chatter.Chat(t.Context(), say("Hello"), nil)
		require.NoError(t, err, c.text)
		assert.Equal(t, models.OutcomeRefused, reply.Outcome)
		assert.Equal(t, c.text, reply.Text)
		assert.Equal(t, c.text != "It began", reply.Warns(models.WarnServiceRefused), "the service's words are not passed off as the model's")
	}

	const flagged = "The input or output was flagged as sensitive. (E005)"
	server, backend := standIn(t, backends.Replicate)
	for _, answer := range []backendtest.Answer{{Outcome: models.OutcomeRefused, Text: flagged}, badRequest(`{"detail":"` + flagged + `"}`)} {
		server.Next(answer)
		painting, err := paint(t.Context(), backend)
		require.NoError(t, err)
		assert.Equal(t, models.OutcomeRefused, painting.Outcome)
		assert.Equal(t, flagged, painting.Note)
	}
}

func TestARejectedSettingIsNamedAndBlamedOnWhoeverChoseIt(t *testing.T) {
	request := say("Hello")
	request.FromApp, request.Sampling = true, backends.Sampling{
		Temperature: new(0.2), TopP: new(0.9), Stop: []string{" "}, Seed: new(int64(1)),
		Extra: map[string]json.RawMessage{"reasoning_effort": []byte(`"low"`)},
	}
	for _, c := range []struct {
		kind       backends.Kind
		body, want string
	}{
		{backends.Anthropic, "{\"error\":{\"message\":\"`temperature` is deprecated for this model.\"}}", "temperature"},
		{backends.Anthropic, "{\"error\":{\"message\":\"`temperature` and `top_p` cannot both be specified\"}}", "temperature"},
		{backends.Anthropic, `{"error":{"message":"stop_sequences: each must hold more than space"}}`, "stop"},
		{backends.OpenAI, `{"error":{"message":"Unlike temperature, not supported.","param":"stop","code":"unsupported_parameter"}}`, "stop"},
		{backends.Ollama, `{"error":{"message":"\"tiny\" does not support thinking"}}`, "reasoning_effort"},
		{backends.OpenAICompatible, `{"object":"error","message":{"detail":[{"loc":["body","seed"]}]}}`, "seed"},
	} {
		server, backend := standIn(t, c.kind)
		server.Next(badRequest(c.body))
		_, err := backend.Chatter.Chat(t.Context(), request, nil)
		assert.Equal(t, c.want, failureOf(t, err).Parameter, c.body)
		assert.Equal(t, backends.CauseParameter, failureOf(t, err).Cause, c.body)
	}

	server := backendtest.New(t, backends.OpenAI)
	settings := server.Settings()
	settings.Temperature = new(0.2)
	server.Next(badRequest(`{"error":{"param":"temperature"}}`))
	_, err := connect(t, settings).Probe(t.Context())
	assert.False(t, failureOf(t, err).Cause.BlamesPrompt(), "the operator's setting fails for everyone")
	assert.Contains(t, i18n.English().Error(err), "the setting temperature")

	server.Next(badRequest(`{"error":{"message":"temperature and top_p cannot both be specified"}}`))
	request.Sampling = backends.Sampling{TopP: new(0.9)}
	_, err = connect(t, settings).Chatter.Chat(t.Context(), request, nil)
	assert.Equal(t, "top_p", failureOf(t, err).Parameter, "of two that clash, the app can change only its own")
}

func TestSpentCreditIsNotBlamedOnASetting(t *testing.T) {
	server, backend := standIn(t, backends.Anthropic)
	server.Next(badRequest(`{"type":"error","error":{"type":"invalid_request_error","message":"Your credit balance is too low to go on."}}`))
	_, err := backend.Probe(t.Context())
	assert.Equal(t, backends.CauseQuota, failureOf(t, err).Cause)
}

func TestReasoningIsKeptApartFromTheReply(t *testing.T) {
	const answered = `{"choices":[{"delta":{"content":"Soup."},"finish_reason":"stop"}]}`
	for name, c := range map[string]struct {
		kind   backends.Kind
		answer backendtest.Answer
	}{
		"Anthropic":       {backends.Anthropic, backendtest.Answer{Reasoning: "Hm.", Text: "Soup."}},
		"llama.cpp":       {backends.LlamaCpp, backendtest.Answer{Reasoning: "Hm.", Text: "Soup."}},
		"Ollama":          {backends.Ollama, backendtest.Events(`{"choices":[{"delta":{"content":"","reasoning":"Hm."}}]}`, answered)},
		"in tags":         {backends.Ollama, written("stop", "\n<th", "ink>\nHm.\n</", "think>", "\n\n", "Soup.")},
		"in brackets":     {backends.Ollama, written("stop", "[THINK]Hm.[/THINK]Soup.")},
		"with no opening": {backends.LlamaCpp, written("stop", "Hm.\n", "</think>", "\n\nSoup.")},
		"Mistral": {backends.OpenAICompatible, backendtest.Events(
			`{"choices":[{"delta":{"content":[{"type":"thinking","thinking":[{"type":"text","text":"Hm."}]},{"type":"text","text":"So"}]}}]}`,
			`{"choices":[{"delta":{"content":"up."},"finish_reason":"stop"}]}`,
		)},
	} {
		server, backend := standIn(t, c.kind)
		server.Next(c.answer)
		reply, err := backend.Chatter.Chat(t.Context(), say("Dinner?"), nil)
		require.NoError(t, err, name)
		assert.Equal(t, []string{"Hm.", "Soup."}, []string{reply.Reasoning, reply.Text}, name)
	}
}

func TestHowAStreamIsCutNeverChangesTheReply(t *testing.T) {
	server, backend := standIn(t, backends.Ollama)
	cases := [][3]string{
		{"<think>a < b </thin é</think>\n\nUse </think> to end.", "a < b </thin é", "Use </think> to end."},
		{"Models write <think>this</think> first.", "", "Models write <think>this</think> first."},
		{"Like so:\n<think>\nHm\n</think>\nHi", "", "Like so:\n<think>\nHm\n</think>\nHi"},
		{"  <thing> is a tag", "", "  <thing> is a tag"},
		{"<thi", "", "<thi"},
		{"<think>never closed </th", "never closed </th", ""},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 120 {
		c := cases[i%len(cases)]
		var pieces []string
		for rest := []rune(c[0]); len(rest) > 0; {
			n := 1 + random.IntN(min(len(rest), 9))
			pieces, rest = append(pieces, string(rest[:n])), rest[n:]
		}
		server.Next(written("stop", pieces...))
		var shown string
		reply, err := backend.Chatter.Chat(t.Context(), say("Hello"), func(piece string) error {
			shown += piece
			return nil
		})
		require.NoError(t, err)
		assert.Equal(t, []string{c[1], c[2], c[2]}, []string{reply.Reasoning, reply.Text, shown}, "%q", pieces)
	}
}

func TestALimitSpentOnReasoningIsExplainedAndFailsTheProbe(t *testing.T) {
	server, backend := standIn(t, backends.OpenAI)
	for _, answer := range []backendtest.Answer{written("length"), written("length", "<think>On and on")} {
		server.Always(answer)
		reply, err := backend.Chatter.Chat(t.Context(), say("Hello"), nil)
		require.NoError(t, err)
		assert.Equal(t, models.OutcomeCutOff, reply.Outcome)
		assert.Equal(t, []models.Warning{models.WarnLimitSpent}, reply.Warnings)

		_, err = backend.Probe(t.Context())
		assert.Equal(t, backends.CauseNoOutput, failureOf(t, err).Cause)
		assert.Contains(t, i18n.English().Error(err), "max_tokens")
	}
	assert.Contains(t, server.Requests()[1].Body, `"max_completion_tokens":2048`, "the probe leaves as much room as members get")
}

func TestHalfASentenceIsNeverSimplyComplete(t *testing.T) {
	server, backend := standIn(t, backends.OpenAICompatible)
	ask := func(finish string) (backends.Reply, error) {
		server.Next(backendtest.Events(`{"choices":[{"delta":{"content":"Half of"},"finish_reason":"`+finish+`"}]}`, "[DONE]"))
		reply, err := backend.Chatter.Chat(t.Context(), say("Hello"), nil)
		assert.Equal(t, "Half of", reply.Text, finish)
		return reply, err
	}
	for finish, cause := range map[string]backends.Cause{"insufficient_system_resource": backends.CauseBusy, "error": backends.CauseBroken} {
		_, err := ask(finish)
		assert.Equal(t, cause, failureOf(t, err).Cause)
	}
	reply, _ := ask("model_length")
	assert.Equal(t, models.OutcomeCutOff, reply.Outcome)
	reply, _ = ask("unheard_of")
	assert.Equal(t, []models.Warning{models.WarnUnknownEnding}, reply.Warnings)
}

func TestMistralsErrorsAndStrictness(t *testing.T) {
	server, backend := standIn(t, backends.OpenAICompatible)
	const top = `{"object":"error","message":"No capacity today.","type":"service_error","param":null,"code":"3505"}`
	for _, answer := range []backendtest.Answer{badRequest(top), backendtest.Events(top)} {
		server.Next(answer)
		_, err := backend.Probe(t.Context())
		assert.Equal(t, "No capacity today.", failureOf(t, err).Detail)
	}

	forbids := func(field string) backendtest.Answer {
		return backendtest.Answer{
			Status: http.StatusUnprocessableEntity,
			Body:   `{"object":"error","message":{"detail":[{"type":"extra_forbidden","loc":["body","` + field + `"]}]}}`,
		}
	}
	server.Next(forbids("stream_options"), forbids("seed"))
	request := say("Hello")
	request.Seed = new(int64(7))
	reply, err := backend.Chatter.Chat(t.Context(), request, nil)
	require.NoError(t, err)
	assert.Equal(t, "You said: Hello", reply.Text)
	assert.Nil(t, reply.Seed, "a seed that did not apply is not recorded")
	_, err = backend.Probe(t.Context())
	require.NoError(t, err)
	require.Len(t, server.Requests(), 6)
	assert.NotRegexp(t, "stream_options|seed", server.Requests()[4].Body+server.Requests()[5].Body)
}

func TestAutomatic1111SaysWhichCheckpointPainted(t *testing.T) {
	server := backendtest.New(t, backends.Automatic1111)
	server.Always(backendtest.Answer{Status: http.StatusOK, Body: `{"images":["cmVhbA=="],"info":"{\"sd_model_name\":\"dream-1.5\",\"sd_model_hash\":\"0a1b2c3d4e\"}"}`})
	settings := server.Settings()
	for asked, other := range map[string]bool{
		"": false, "dream-1.5": false, "art/dream-1.5.safetensors [0a1b2c3d4e]": false, "art_dream-1.5": false, "0a1b2c3d4e": false,
		"dream": true, "daydream-1.5": true, "sdxl.safetensors": true,
	} {
		settings.Model = asked
		backend := connect(t, settings)
		painting, err := paint(t.Context(), backend)
		require.NoError(t, err)
		assert.Equal(t, "dream-1.5", painting.Model)
		assert.Equal(t, other, painting.Warns(models.WarnOtherModel), asked)
		_, err = backend.Probe(t.Context())
		assert.Equal(t, other, err != nil, asked)
	}

	server.Next(badRequest(`{"error":"OutOfMemoryError","detail":"","body":"","errors":"The card is full."}`))
	_, err := connect(t, settings).Probe(t.Context())
	assert.Equal(t, "The card is full.", failureOf(t, err).Detail)
}
