package backends

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"auditorium/models"
)

// settings are the fields of a chat request other than the model and the messages.
type settings map[string]any

// parameters are the fields of a Sampling that this back end is sent.
func (s Settings) parameters() []string {
	return slices.DeleteFunc(s.Kind.parameters(), func(name string) bool { return s.NoSeed && name == "seed" })
}

// settings holds only what is set, under OpenAI's names.
func (s Sampling) settings() settings {
	set := settings{}
	for name, value := range s.Extra {
		set[name] = value
	}
	for name, value := range map[string]*float64{
		"temperature": s.Temperature, "top_p": s.TopP, "presence_penalty": s.PresencePenalty, "frequency_penalty": s.FrequencyPenalty,
	} {
		if value != nil {
			set[name] = *value
		}
	}
	if s.Seed != nil {
		set["seed"] = *s.Seed
	}
	if len(s.Stop) > 0 {
		set["stop"] = s.Stop
	}
	return set
}

// settingsFor lays what was asked for over the operator's settings, and leaves out what the service does not take.
func (s service) settingsFor(r ChatRequest, limitField string) settings {
	sent, takes := Sampling{Temperature: s.Temperature, TopP: s.TopP}.settings(), s.parameters()
	maps.Copy(sent, r.settings())
	maps.DeleteFunc(sent, func(name string, _ any) bool {
		return !slices.Contains(takes, name) || name == maxTokens || name == maxCompletionTokens
	})
	sent[limitField] = min(cmp.Or(r.MaxTokens, s.MaxTokens), s.MaxTokens)
	return sent
}

// request is the body of a streamed request with these settings.
func (s settings) request(model string, messages []Message) map[string]any {
	body := map[string]any{"model": model, "messages": messages, "stream": true}
	maps.Copy(body, s)
	return body
}

// AfterHistory asks for the reply to a prompt that follows a history.
func AfterHistory(history models.History, prompt string) ChatRequest {
	return ChatRequest{
		SystemPrompt: strings.Join(history.Context, "\n\n"),
		Turns:        append(slices.Clone(history.Turns), models.Turn{Role: models.SpeakerUser, Text: prompt}),
	}
}

// messages leaves out blank turns, such as an earlier empty answer, which some services reject.
func (r ChatRequest) messages() []Message {
	if r.WithTools != nil {
		return r.WithTools
	}
	var sent []Message
	for _, turn := range r.Turns {
		if strings.TrimSpace(turn.Text) != "" {
			sent = append(sent, Message{Role: string(turn.Role), Content: turn.Text})
		}
	}
	return sent
}

// rejectedIn names the setting for which the service turned a request down, if that is what err says.
func rejectedIn(err error, sent settings) string {
	if failure, ok := errors.AsType[*Failure](err); ok && failure.Cause == CauseRejected {
		return failure.problem.rejected(sent)
	}
	return ""
}

// blame adds a rejected setting's name to a failure. One that a chat app chose says nothing of the back end's health.
func (r ChatRequest) blame(err error, sent settings) error {
	failure, failed := errors.AsType[*Failure](err)
	if !failed {
		return err
	}
	if r.FromApp {
		asked, chosen := r.settings(), maps.Clone(sent)
		maps.DeleteFunc(chosen, func(name string, value any) bool {
			if name == maxTokens || name == maxCompletionTokens {
				return value != r.MaxTokens
			}
			return asked[openAIName(name)] == nil
		})
		failure.Parameter = openAIName(rejectedIn(err, chosen))
		// With no name given, the fault may as well lie in an app's tools or schema.
		unnamed := failure.Cause == CauseRejected && rejectedIn(err, sent) == "" && len(chosen)+len(r.WithTools) > 0
		if failure.Parameter != "" || unnamed {
			failure.Cause = CauseParameter
			return err
		}
	}
	failure.Parameter = rejectedIn(err, sent)
	return err
}

func openAIName(setting string) string {
	if setting == anthropicStop {
		return "stop"
	}
	return setting
}

// annotate adds the warnings that follow from what was sent.
func (s service) annotate(r ChatRequest, reply Reply) Reply {
	if r.WithTools != nil {
		reply.Warnings = append(reply.Warnings, models.WarnUsedTools)
	}
	if s.ContextTokens > 0 && mayNotFit(r, reply.Usage.InputTokens, s.ContextTokens) {
		reply.Warnings = append(reply.Warnings, models.WarnHistoryMayNotFit)
	}
	return reply
}

// mayNotFit guesses, since a server that drops old turns counts only the tokens that it kept.
func mayNotFit(r ChatRequest, counted, context int) bool {
	const bytesPerToken = 3 // English has about four, so this errs towards a warning.
	size := len(r.SystemPrompt) + len(r.Extra["tools"])
	for _, message := range r.messages() {
		size += len(message.Content)
	}
	if counted > context { // The server reads more than the settings say, so only its count can tell.
		return size/bytesPerToken > 2*counted
	}
	return size/bytesPerToken > context || counted > context*9/10
}

// SamplingOf gives the settings with which a reply was made, so that it can be asked for again.
// It leaves out tools, which only a chat app can run.
func SamplingOf(made models.Generation) Sampling {
	sampling := Sampling{Seed: made.Seed, Extra: map[string]json.RawMessage{}}
	for name, value := range made.Settings {
		switch name {
		case "tools", "tool_choice", "parallel_tool_calls":
		case maxTokens, maxCompletionTokens:
			sampling.MaxTokens, _ = strconv.Atoi(value)
		case anthropicStop:
			_ = json.Unmarshal([]byte(value), &sampling.Stop)
		case "reasoning_effort", "verbosity":
			sampling.Extra[name], _ = json.Marshal(value)
		default:
			if json.Valid([]byte(value)) { // A long one was recorded only in part.
				sampling.Extra[name] = json.RawMessage(value)
			}
		}
	}
	return sampling
}
