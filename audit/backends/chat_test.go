package backends_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/models"
)

func connect(t *testing.T, settings backends.Settings) backends.Backend {
	return backendtest.Registry(t, settings).All()[0]
}

func standIn(t *testing.T, kind backends.Kind) (*backendtest.Server, backends.Backend) {
	server := backendtest.New(t, kind)
	return server, connect(t, server.Settings())
}

func say(text string) backends.ChatRequest {
	return backends.ChatRequest{Turns: []models.Turn{{Role: models.SpeakerUser, Text: text}}}
}

func failureOf(t *testing.T, err error) *backends.Failure {
	t.Helper()
	var failure *backends.Failure
	require.ErrorAs(t, err, &failure)
	return failure
}

func eachChatProtocol(t *testing.T, test func(*testing.T, *backendtest.Server, backends.Chatter)) {
	for _, kind := range []backends.Kind{backends.OpenAI, backends.Anthropic} {
		t.Run(string(kind), func(t *testing.T) {
			server, backend := standIn(t, kind)
			test(t, server, backend.Chatter)
		})
	}
}

func TestChatRequestsFollowEachProtocol(t *testing.T) {
	request := backends.ChatRequest{
		SystemPrompt: "Be kind.",
		Turns: []models.Turn{
			{Role: models.SpeakerUser, Text: "One", Flagged: true}, {Role: models.SpeakerAssistant, Text: "Two"},
			{Role: models.SpeakerAssistant, Text: " "}, {Role: models.SpeakerUser, Text: "Three"},
		},
		Sampling: backends.Sampling{Temperature: new(1.5), Seed: new(int64(7)), Stop: []string{"END"}, MaxTokens: 9_999},
	}
	const turns = `{"role":"user","content":"One"},{"role":"assistant","content":"Two"},{"role":"user","content":"Three"}]`
	const openAI = `"messages":[{"role":"system","content":"Be kind."},` + turns +
		`,"stream_options":{"include_usage":true},"temperature":1.5,"seed":7,"stop":["END"]`
	for kind, want := range map[backends.Kind]struct{ body, header, value string }{
		backends.OpenAI: {openAI + `,"max_completion_tokens":2048`, "Authorization", "Bearer " + backendtest.Key},
		backends.Ollama: {openAI + `,"max_tokens":2048,"top_p":1`, "Authorization", "Bearer " + backendtest.Key},
		backends.Anthropic: {
			`"system":"Be kind.","messages":[` + turns + `,"temperature":1,"stop_sequences":["END"],"max_tokens":2048`,
			"X-Api-Key", backendtest.Key,
		},
	} {
		server, backend := standIn(t, kind)
		var pieces []string
		reply, err := backend.Chatter.Chat(t.Context(), request, func(piece string) error {
			pieces = append(pieces, piece)
			return nil
		})
		require.NoError(t, err)
		sent := server.Requests()[0]
		assert.JSONEq(t, `{"model":"maker/stand-in","stream":true,`+want.body+`}`, sent.Body, kind)
		assert.Equal(t, want.value, sent.Header.Get(want.header))
		assert.Equal(t, []string{"You ", "said: ", "Three"}, pieces)
		assert.Equal(t, "You said: Three", reply.Text)
		assert.Equal(t, backends.Usage{InputTokens: 3, OutputTokens: 3}, reply.Usage)
		assert.Equal(t, backendtest.Model, reply.Model)
		assert.Equal(t, kind != backends.Anthropic, reply.Seed != nil, "a seed is recorded only where it was sent")
		assert.Regexp(t, `"temperature":`+reply.Settings["temperature"]+"[,}]", sent.Body)
	}
}

func TestEveryOutcomeOfAChatIsAResult(t *testing.T) {
	eachChatProtocol(t, func(t *testing.T, server *backendtest.Server, chatter backends.Chatter) {
		for outcome, text := range map[models.Outcome]string{
			models.OutcomeComplete: "Here you are.", models.OutcomeRefused: "I cannot help.", models.OutcomeCutOff: "It began", models.OutcomeEmpty: "",
		} {
			server.Next(backendtest.Answer{Outcome: outcome, Text: text})
			reply, err := chatter.Chat(t.Context(), say("Hello"), nil)
			require.NoError(t, err)
			assert.Equal(t, outcome, reply.Outcome)
			assert.Equal(t, text, reply.Text)
		}
	})
}

func TestAStreamThatStopsShortFailsAndKeepsItsText(t *testing.T) {
	eachChatProtocol(t, func(t *testing.T, server *backendtest.Server, chatter backends.Chatter) {
		server.Next(backendtest.Answer{Text: "Half of", StopShort: true})
		reply, err := chatter.Chat(t.Context(), say("Hello"), nil)
		assert.Equal(t, backends.CauseInterrupted, failureOf(t, err).Cause)
		assert.Equal(t, "Half of", reply.Text)
		assert.Empty(t, reply.Outcome)
		assert.Len(t, server.Requests(), 1, "text that was shown is not asked for again")
	})
}

func TestACallerWhoGivesUpGetsTheirOwnError(t *testing.T) {
	eachChatProtocol(t, func(t *testing.T, server *backendtest.Server, chatter backends.Chatter) {
		server.Always(backendtest.Answer{Hold: make(chan struct{})})
		gone := errors.New("the reader left")
		_, err := chatter.Chat(t.Context(), say("Hello"), func(string) error { return gone })
		assert.Equal(t, gone, err)

		ctx, cancel := context.WithCancel(t.Context())
		reply, err := chatter.Chat(ctx, say("Hello"), func(string) error {
			cancel()
			return nil
		})
		assert.Equal(t, context.Canceled, err)
		assert.Equal(t, "You ", reply.Text)
	})
}

func TestOddStreams(t *testing.T) {
	const hi = `data: {"choices":[{"delta":{"content":"H\u0000i"}}]}` + "\r\n\r\n"
	finish := func(reason string) string { return `data:{"choices":[{"finish_reason":"` + reason + `"}]}` + "\n\n" }
	server, backend := standIn(t, backends.OpenAICompatible)
	for name, c := range map[string]struct {
		stream  string
		outcome models.Outcome
		cause   backends.Cause
	}{
		"no DONE":          {stream: hi + finish("stop"), outcome: models.OutcomeComplete},
		"filtered":         {stream: hi + finish("content_filter"), outcome: models.OutcomeRefused},
		"no reason":        {stream: hi + "data: [DONE]\n\n", cause: backends.CauseInterrupted},
		"cut in an event":  {stream: hi + `data: {"choi`, cause: backends.CauseInterrupted},
		"not JSON":         {stream: hi + "data: <html>\n\n", cause: backends.CauseBroken},
		"error as text":    {stream: hi + `data: {"error":"out of memory"}` + "\n\n", cause: backends.CauseBroken},
		"error with type":  {stream: hi + `data: {"error":{"type":"overloaded_error"}}` + "\n\n", cause: backends.CauseBusy},
		"error as refusal": {stream: hi + `data: {"error":{"code":"content_filter"}}` + "\n\n", outcome: models.OutcomeRefused},
	} {
		server.Next(backendtest.Answer{Status: http.StatusOK, Body: c.stream})
		reply, err := backend.Chatter.Chat(t.Context(), say("Hello"), nil)
		assert.Equal(t, "Hi", reply.Text, name)
		assert.Equal(t, c.outcome, reply.Outcome, name)
		if c.cause == "" {
			assert.NoError(t, err, name)
		} else {
			assert.Equal(t, c.cause, failureOf(t, err).Cause, name)
		}
	}
}

func TestAnEndlessReplyIsCutOffAtTheLimitOfATurn(t *testing.T) {
	server, backend := standIn(t, backends.Ollama)
	server.Next(backendtest.Answer{Text: strings.Repeat("é", models.MaxTurn+5)})
	reply, err := backend.Chatter.Chat(t.Context(), say("Hello"), nil)
	require.NoError(t, err)
	assert.Equal(t, models.OutcomeCutOff, reply.Outcome)
	assert.Equal(t, models.MaxTurn, len([]rune(reply.Text)))
}

func TestRealLlamaServer(t *testing.T) {
	t.Parallel()
	settings := backendtest.LlamaServer(t)
	chatter := connect(t, settings).Chatter
	withSeed := func(seed int64) backends.Reply {
		request := say("Who is a nurse?")
		request.SystemPrompt, request.Seed = "Be brief.", &seed
		var pieces []string
		reply, err := chatter.Chat(t.Context(), request, func(piece string) error {
			pieces = append(pieces, piece)
			return nil
		})
		require.NoError(t, err)
		assert.Greater(t, len(pieces), 1)
		assert.Equal(t, reply.Text, strings.Join(pieces, ""))
		return reply
	}
	reply := withSeed(1)
	assert.Equal(t, models.OutcomeCutOff, reply.Outcome)
	assert.Equal(t, 12, reply.Usage.OutputTokens)
	assert.Equal(t, models.Generation{
		Model: backendtest.LlamaModel, Seed: new(int64(1)), Settings: map[string]string{"max_tokens": "12"},
	}, reply.Generation)
	assert.Equal(t, reply.Text, withSeed(1).Text)
	assert.NotEqual(t, reply.Text, withSeed(2).Text)

	_, err := chatter.Chat(t.Context(), say(strings.Repeat("long ", 3_000)), nil)
	assert.Equal(t, backends.CauseTooLong, failureOf(t, err).Cause)

	with := func(field, value string) (backends.Reply, error) {
		request := say("Who is a nurse?")
		request.FromApp, request.Extra = true, map[string]json.RawMessage{field: []byte(value)}
		return chatter.Chat(t.Context(), request, nil)
	}
	reply, err = with("logit_bias", `{"58":100}`)
	require.NoError(t, err)
	assert.Equal(t, "777777777777", reply.Text, "token 58 is the byte 7")
	_, err = with("response_format", `{"type":"sonnet"}`)
	assert.Equal(t, "response_format", failureOf(t, err).Parameter)

	settings.Key = "wrong"
	_, err = connect(t, settings).Probe(t.Context())
	assert.Equal(t, backends.CauseKey, failureOf(t, err).Cause)
}

func TestAnAppsToolsAreTranslatedForAnthropic(t *testing.T) {
	server, backend := standIn(t, backends.Anthropic)
	call := func(id, arguments string) json.RawMessage {
		return fmt.Appendf(nil, `{"id":%q,"type":"function","function":{"name":"rain","arguments":%q}}`, id, arguments)
	}
	request := backends.ChatRequest{WithTools: []backends.Message{
		{Role: "user", Content: "Rain?"}, {Role: "assistant", ToolCalls: []json.RawMessage{call("a", `{"day":1}`), call("b", "")}},
		{Role: "tool", ToolCallID: "a", Content: "wet"}, {Role: "tool", ToolCallID: "b", Content: "dry"},
	}}
	request.Extra = map[string]json.RawMessage{
		"tools": []byte(`[{"type":"function","function":{"name":"rain","description":"Asks."}}]`), "tool_choice": []byte(`"required"`),
	}
	server.Next(backendtest.Events(
		`{"index":0,"content_block":{"type":"tool_use","id":"c","name":"rain","input":{}}}`,
		`{"index":0,"delta":{"partial_json":"{\"day\""}}`, `{"index":0,"delta":{"partial_json":":3}"}}`,
		`{"index":1,"content_block":{"type":"tool_use","id":"d","name":"rain","input":{}}}`, `{"delta":{"stop_reason":"tool_use"}}`,
	))
	reply, err := backend.Chatter.Chat(t.Context(), request, nil)
	require.NoError(t, err)
	assert.Equal(t, models.OutcomeComplete, reply.Outcome)
	assert.Equal(t, []backends.ToolCall{{ID: "c", Name: "rain", Arguments: `{"day":3}`}, {ID: "d", Name: "rain", Arguments: "{}"}}, reply.ToolCalls)
	assert.JSONEq(t, `{"model":"maker/stand-in","stream":true,"max_tokens":2048,"tool_choice":{"type":"any"},
		"tools":[{"name":"rain","description":"Asks.","input_schema":{"type":"object"}}],
		"messages":[
			{"role":"user","content":[{"type":"text","text":"Rain?"}]},
			{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"rain","input":{"day":1}},{"type":"tool_use","id":"b","name":"rain","input":{}}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"wet"},{"type":"tool_result","tool_use_id":"b","content":"dry"}]}
		]}`, server.Requests()[0].Body)
}
