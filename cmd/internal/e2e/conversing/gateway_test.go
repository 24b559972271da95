package conversing

import (
	"net/http"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/backends/backendtest"
	"auditorium/audit/chat"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/models"
)

type message = openai.ChatCompletionMessageParamUnion

func token(c *rig.Client, scope models.TokenScope) string {
	return rig.As[accounts.Login](c.Post("/me/tokens", rig.JSON{"name": "Chat app", "scope": scope})).Token
}

func chatApp(in *rig.Instance, key string) openai.Client {
	return openai.NewClient(option.WithBaseURL(in.URL+models.GatewayPath), option.WithAPIKey(key))
}

func TestTheOfficialClientStreamsFromARealModel(t *testing.T) {
	in := rig.Start(t, database.SQLite, rig.WithBackends(t, backendtest.LlamaServer(t)))
	app := chatApp(in, token(in.Founder, models.ScopeGateway))
	offered, err := app.Models.List(t.Context())
	require.NoError(t, err)
	require.Len(t, offered.Data, 1)

	ask := func() (whole openai.ChatCompletionAccumulator, pieces int) {
		stream := app.Chat.Completions.NewStreaming(t.Context(), openai.ChatCompletionNewParams{
			Model: offered.Data[0].ID, Messages: []message{openai.UserMessage("Hello")},
			StreamOptions: openai.ChatCompletionStreamOptionsParam{IncludeUsage: openai.Bool(true)},
		})
		defer stream.Close()
		for ; stream.Next(); pieces++ {
			require.True(t, whole.AddChunk(stream.Current()))
		}
		require.NoError(t, stream.Err())
		return whole, pieces
	}
	plain, pieces := ask()
	assert.Greater(t, pieces, 4)
	assert.NotEmpty(t, plain.Choices[0].Message.Content)
	assert.Equal(t, "length", plain.Choices[0].FinishReason)

	guide(in.Founder)
	guided, _ := ask()
	assert.Greater(t, guided.Usage.PromptTokens, plain.Usage.PromptTokens+20, "the model itself counted the guidance")
}

func TestTheGatewayAddsGuidanceAndKeepsNothingUnasked(t *testing.T) {
	in, model := startWithModel(t, database.SQLite)
	ada := in.Founder
	text, key := guide(ada), token(ada, models.ScopeGateway)
	ask := func(key, name string, messages ...message) (string, error) {
		app := chatApp(in, key)
		completion, err := app.Chat.Completions.New(t.Context(), openai.ChatCompletionNewParams{Model: name, Messages: messages})
		if err != nil {
			return "", err
		}
		return completion.Choices[0].Message.Content, nil
	}
	const name = "ollama"

	reply, err := ask(key, name, openai.SystemMessage("Be brief."), openai.UserMessage("zqpassing"))
	require.NoError(t, err)
	assert.Equal(t, "You said: zqpassing", reply)
	assert.Equal(t, "Be brief.\n\n"+text, model.last().SystemPrompt)
	assert.Empty(t, in.Traces("zqpassing"))

	ada.Patch("/me/guidance", rig.JSON{"keep_gateway_chats": true}).Expect(http.StatusOK)
	reply, err = ask(key, name, openai.UserMessage("One"))
	require.NoError(t, err)
	_, err = ask(key, name, openai.UserMessage("One"), openai.AssistantMessage(reply), openai.UserMessage("Two"))
	require.NoError(t, err)
	require.Len(t, conversations(ada), 2, "the paste, and one chat")
	kept := rig.As[chat.Conversation](ada.Get("/conversations/" + string(conversations(ada)[0].ID)))
	assert.Equal(t, []string{"user: One", "assistant: You said: One", "user: Two", "assistant: You said: Two"}, texts(kept))
	assert.Equal(t, text, kept.Turns[3].Guidance)

	for _, path := range []string{"/me/guidance", "/conversations", "/reports"} {
		rig.NewClient(t, in.URL, key).Get(path).Expect(http.StatusForbidden)
	}
	hello := openai.UserMessage("Hello")
	picture := openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: "data:,"})
	for _, refused := range []struct {
		key, model string
		message    message
		status     int
	}{
		{"wrong", name, hello, http.StatusUnauthorized},
		{token(ada, models.ScopeRead), name, hello, http.StatusForbidden},
		{in.Practitioner("guest").Token, name, hello, http.StatusForbidden},
		{key, "gpt-0", hello, http.StatusNotFound},
		{key, name, openai.AssistantMessage("Hello"), http.StatusBadRequest},
		{key, name, openai.ToolMessage("4", "call"), http.StatusBadRequest},
		{key, name, openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{picture}), http.StatusBadRequest},
	} {
		_, err := ask(refused.key, refused.model, refused.message)
		var failure *openai.Error
		require.ErrorAs(t, err, &failure)
		assert.Equal(t, refused.status, failure.StatusCode, failure.Message)
		assert.NotEmpty(t, failure.Message)
	}
	assert.Len(t, model.Requests(), 3)
}
