package backends

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"auditorium/models"
)

// maxToolCalls bounds the calls in one reply.
const maxToolCalls = 128

// growingText is text that is still arriving, up to the limit of a turn.
type growingText struct {
	strings.Builder
	characters int
	onPiece    func(string) error
}

func (t *growingText) add(piece string) error {
	piece = storable(piece, models.MaxTurn-t.characters)
	t.WriteString(piece)
	if t.characters += utf8.RuneCountInString(piece); piece == "" || t.onPiece == nil {
		return nil
	}
	return t.onPiece(piece)
}

// toolCallPiece is part of the tool call at that index.
type toolCallPiece struct {
	Index    int
	ID       string
	Function struct{ Name, Arguments string }
}

type growingCall struct {
	index     int
	id, name  string
	arguments growingText
}

// growingReply is a Reply that is still arriving.
type growingReply struct {
	Reply
	text, reasoning growingText
	calls           []*growingCall
	tags            thinkTags
	refusal         bool
}

func newReply(r ChatRequest, onText func(string) error, made models.Generation) *growingReply {
	return &growingReply{Reply: Reply{Generation: made}, text: growingText{onPiece: onText}, reasoning: growingText{onPiece: r.OnReasoning}}
}

func (r *growingReply) add(d delta) error {
	r.Model = cmp.Or(storable(d.model, models.MaxTitle), r.Model)
	r.Usage = Usage{cmp.Or(d.usage.InputTokens, r.Usage.InputTokens), cmp.Or(d.usage.OutputTokens, r.Usage.OutputTokens)}
	r.Outcome, r.refusal = cmp.Or(d.outcome, r.Outcome), r.refusal || d.refusal
	r.warn(d.warning)
	for _, piece := range d.calls {
		r.addToCall(piece)
	}
	tagged, text := r.tags.split(d.text)
	err := r.write(d.reasoning+tagged, text)
	if r.full() {
		r.Outcome = models.OutcomeCutOff
	}
	return err
}

func (r *growingReply) write(reasoning, text string) error {
	return cmp.Or(r.reasoning.add(reasoning), r.text.add(text))
}

func (r *growingReply) addToCall(piece toolCallPiece) {
	// Some servers give every call the index 0, and tell them apart by id.
	for _, call := range slices.Backward(r.calls) {
		if call.index == piece.Index && (piece.ID == "" || piece.ID == call.id) {
			_ = call.arguments.add(piece.Function.Arguments) // Nobody listens to it, so it cannot fail.
			return
		}
	}
	r.calls = append(r.calls, &growingCall{index: piece.Index, id: piece.ID, name: piece.Function.Name})
	r.addToCall(piece)
}

func (r *growingReply) warn(warning models.Warning) {
	if warning != "" && !r.Warns(warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

func (r *growingReply) full() bool {
	return r.text.characters == models.MaxTurn || r.reasoning.characters == models.MaxTurn || len(r.calls) >= maxToolCalls ||
		slices.ContainsFunc(r.calls, func(call *growingCall) bool { return call.arguments.characters == models.MaxTurn })
}

func (r *growingReply) finish(err error) Reply {
	r.Reasoning, r.Text = r.reasoning.String(), r.text.String()
	if r.Reasoning == "" {
		r.Reasoning, r.Text = cutUnopenedThinking(r.Text)
	}
	r.Reasoning = strings.TrimSpace(r.Reasoning)
	for _, call := range r.calls {
		r.ToolCalls = append(r.ToolCalls, ToolCall{ID: call.id, Name: call.name, Arguments: cmp.Or(call.arguments.String(), "{}")})
	}
	blank := strings.TrimSpace(r.Text) == "" && len(r.calls) == 0
	switch {
	case err != nil:
		r.Outcome = ""
	case r.refusal:
		r.Outcome = models.OutcomeRefused
	case r.Outcome == models.OutcomeComplete && blank:
		r.Outcome = models.OutcomeEmpty
	case r.Outcome == models.OutcomeCutOff && blank: // OpenAI shows no reasoning, but counts it all the same.
		r.warn(models.WarnLimitSpent)
	}
	return r.Reply
}

// end reads a service's reason for ending a reply. Each has words of its own for the same few things.
func (d *delta) end(reason string) {
	word, _, _ := strings.Cut(strings.ToLower(reason), ":")
	switch word {
	case "":
	case "stop", "end_turn", "stop_sequence", "eos", "eos_token", "tool_calls", "tool_use", "function_call":
		d.outcome = models.OutcomeComplete
	case "length", "model_length", "max_tokens", "model_context_window_exceeded", "pause_turn":
		d.outcome = models.OutcomeCutOff
	case "content_filter", "refusal", "safety", "sensitive", "prohibited_content":
		d.outcome = models.OutcomeRefused
	case "error", "network_error", "abort", "insufficient_system_resource":
		d.problem = cmp.Or(d.problem, &problem{code: word, message: "the reply ended with " + word})
	default:
		d.outcome, d.warning = models.OutcomeComplete, models.WarnUnknownEnding
	}
}
