package conversing

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends"
	"auditorium/audit/backends/backendtest"
	"auditorium/audit/chat"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/models"
)

const ignoredHeader = "X-Auditorium-Ignored"

// relayed sends one message through the gateway, with any further fields.
func relayed(c *rig.Client, model, text string, fields rig.JSON) *rig.Response {
	fields["model"] = model
	if fields["messages"] == nil {
		fields["messages"] = []rig.JSON{{"role": "user", "content": text}}
	}
	return c.Do(c.Request(http.MethodPost, models.GatewayPath+"/chat/completions", bytes.NewReader(encode(fields))))
}

// callsWeather asks for one tool call, in two pieces.
func callsWeather() backendtest.Answer {
	return backendtest.Events(
		`{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"call_1","function":{"name":"weather","arguments":"{\"town\":"}}]}}]}`,
		`{"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"Leeds\"}"}}]},"finish_reason":"tool_calls"}]}`, "[DONE]",
	)
}

func TestTheGatewayPassesOnWhatItCanAndNamesTheRest(t *testing.T) {
	gpt, ollama, claude := model{backendtest.New(t, backends.OpenAI)}, model{backendtest.New(t, backends.Ollama)}, model{backendtest.New(t, backends.Anthropic)}
	in := rig.Start(t, database.SQLite, rig.WithBackends(t, gpt.Settings(), ollama.Settings(), claude.Settings()))
	ada := in.Founder
	app := chatApp(in, token(ada, models.ScopeGateway))

	t.Run("fields", func(t *testing.T) {
		passed := []string{"tools", "tool_choice", "response_format", "reasoning_effort", "seed"}
		for name, c := range map[string]struct {
			model
			ignored string
		}{
			"openai":    {gpt, "n_predict, user, x%0D%0Ay"},
			"ollama":    {ollama, "n_predict, tool_choice, user, x%0D%0Ay"},
			"anthropic": {claude, "n_predict, reasoning_effort, response_format, seed, user, x%0D%0Ay"},
		} {
			answer := relayed(ada.In(t), name, "Hello", rig.JSON{
				"tools": []rig.JSON{{"type": "function"}}, "tool_choice": "auto", "response_format": rig.JSON{"type": "json_object"},
				"reasoning_effort": "low", "seed": 4, "user": "ada", "n_predict": 99_999, "x\r\ny": 1, "logprobs": nil, "stream": name == "ollama",
			}).Expect(http.StatusOK)
			assert.Equal(t, c.ignored, answer.Header.Get(ignoredHeader))
			assert.Contains(t, answer.Header.Get("Access-Control-Expose-Headers"), ignoredHeader)
			for _, field := range append(passed, "user", "n_predict") {
				sent, named := strings.Contains(c.last().Body, `"`+field+`":`), strings.Contains(c.ignored, field+",")
				assert.NotEqual(t, sent, named, "%s: %s is either sent or named", name, field)
			}
		}
	})

	t.Run("one model", func(t *testing.T) {
		found, err := app.Models.Get(t.Context(), "ollama")
		require.NoError(t, err)
		assert.Equal(t, "ollama", found.ID)
		ada.In(t).Do(ada.Request(http.MethodGet, models.GatewayPath+"/models/gpt-0", nil)).Expect(http.StatusNotFound, "model_not_found")
	})

	t.Run("a rejected parameter", func(t *testing.T) {
		ada := ada.In(t)
		claude.Next(backendtest.Answer{Status: http.StatusBadRequest, Body: `{"error":{"message":"temperature is deprecated for this model"}}`})
		relayed(ada, "anthropic", "Hello", rig.JSON{"temperature": 0.3, "stream": true}).Expect(http.StatusBadRequest, `"param":"temperature"`, "deprecated")
		gpt.Next(backendtest.Answer{Status: http.StatusBadRequest, Body: `{"error":{"param":"max_completion_tokens"}}`})
		relayed(ada, "openai", "Hello", rig.JSON{"max_tokens": 1}).Expect(http.StatusBadRequest, `"param":"max_tokens"`)
		gpt.Next(backendtest.Answer{Status: http.StatusBadRequest, Body: `{"error":{"code":"invalid_prompt","message":"Not allowed."}}`})
		relayed(ada, "openai", "Hello", rig.JSON{}).Expect(http.StatusOK, "content_filter", "Not allowed.", "service_refused")
		assert.NotContains(t, ada.Get("/backends").Expect(http.StatusOK, `"since"`).Text, `"failure"`, "none of these is a failing back end")
	})

	t.Run("tools and reasoning", func(t *testing.T) {
		ada := ada.In(t)
		ada.Patch("/me/guidance", rig.JSON{"keep_gateway_chats": true}).Expect(http.StatusOK)
		request := openai.ChatCompletionNewParams{
			Model: "ollama", Messages: []message{openai.UserMessage("Rain?")},
			Tools: []openai.ChatCompletionToolUnionParam{openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{Name: "weather"})},
		}
		ollama.Next(callsWeather(), backendtest.Answer{Reasoning: "It is Leeds.", Text: "Yes."})
		var called openai.ChatCompletionAccumulator
		stream := app.Chat.Completions.NewStreaming(t.Context(), request)
		defer stream.Close()
		for stream.Next() {
			called.AddChunk(stream.Current())
		}
		require.NoError(t, stream.Err())
		assert.Equal(t, "tool_calls", called.Choices[0].FinishReason)
		call := called.Choices[0].Message.ToolCalls[0]
		assert.JSONEq(t, `{"town":"Leeds"}`, call.Function.Arguments)

		request.Messages = append(request.Messages, called.Choices[0].Message.ToParam(), openai.ToolMessage("wet", call.ID))
		answer, err := app.Chat.Completions.New(t.Context(), request)
		require.NoError(t, err)
		assert.Equal(t, "Yes.", answer.Choices[0].Message.Content)
		assert.Contains(t, answer.RawJSON(), `"reasoning_content":"It is Leeds."`)
		assert.Regexp(t, `"tool_calls":\[\{"id":"call_1".*"content":"wet","tool_call_id":"call_1"`, ollama.last().Body)

		require.Len(t, conversations(ada), 1)
		kept := rig.As[chat.Conversation](ada.Get("/conversations/" + string(conversations(ada)[0].ID)))
		assert.Equal(t, []string{"user: Rain?", "assistant: Yes."}, texts(kept))
		assert.Equal(t, []models.Warning{models.WarnUsedTools}, kept.Turns[1].Warnings)
	})
}

func TestAMessageFromOpenWebUICostsOneRun(t *testing.T) {
	in, _ := startWithModel(t, database.SQLite, rig.WithCharter(`{"content":{"runs_per_day":2}}`))
	ada := in.Founder
	ada.Patch("/me/guidance", rig.JSON{"keep_gateway_chats": true}).Expect(http.StatusOK)
	chore := func(task string) *rig.Response {
		return relayed(ada, "ollama", "### Task:\nMake "+task+".\n<chat_history>\nUSER: Hello\n</chat_history>", rig.JSON{})
	}
	for range 2 {
		relayed(ada, "ollama", "Hello", rig.JSON{}).Expect(http.StatusOK)
		for _, task := range []string{"a title", "tags", "follow-ups"} {
			chore(task).Expect(http.StatusOK)
		}
	}
	chore("a way round the quota").Expect(http.StatusTooManyRequests)
	assert.Len(t, conversations(ada), 2, "only the member's own messages are kept")
}
