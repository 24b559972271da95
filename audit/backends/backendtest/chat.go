package backendtest

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"auditorium/models"
)

func openAIChat(e exchange, answer Answer) {
	chunk := func(delta object, finish any) {
		e.event("", object{"model": Model, "choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}})
	}
	field, finish := "content", "stop"
	switch answer.Outcome {
	case models.OutcomeRefused:
		field = "refusal"
	case models.OutcomeCutOff:
		finish = "length"
	case models.OutcomeComplete, models.OutcomeEmpty:
	}
	chunk(object{"role": "assistant", "content": nil}, nil)
	_, _ = fmt.Fprint(e, ": still thinking\n\n")
	if answer.Reasoning != "" {
		chunk(object{"reasoning_content": answer.Reasoning}, nil)
	}
	words := e.words(answer, func(word string) { chunk(object{field: word}, nil) })
	if answer.StopShort {
		return
	}
	chunk(object{}, finish)
	e.event("", object{"model": Model, "choices": []object{}, "usage": object{"prompt_tokens": len(e.Turns), "completion_tokens": words}})
	_, _ = fmt.Fprint(e, "data: [DONE]\n\n")
}

func anthropicChat(e exchange, answer Answer) {
	send := func(name string, fields object) {
		fields["type"] = name
		e.event(name, fields)
	}
	send("message_start", object{"message": object{"model": Model, "usage": object{"input_tokens": len(e.Turns), "output_tokens": 0}}})
	send("content_block_start", object{"index": 0, "content_block": object{"type": "thinking", "thinking": ""}})
	send("content_block_delta", object{"index": 0, "delta": object{"type": "thinking_delta", "thinking": answer.Reasoning}})
	send("content_block_stop", object{"index": 0})
	send("ping", object{})
	send("content_block_start", object{"index": 1, "content_block": object{"type": "text", "text": ""}})
	words := e.words(answer, func(word string) {
		send("content_block_delta", object{"index": 1, "delta": object{"type": "text_delta", "text": word}})
	})
	if answer.StopShort {
		return
	}
	reason := map[models.Outcome]string{models.OutcomeRefused: "refusal", models.OutcomeCutOff: "max_tokens"}[answer.Outcome]
	send("content_block_stop", object{"index": 1})
	send("message_delta", object{"delta": object{"stop_reason": cmp.Or(reason, "end_turn")}, "usage": object{"output_tokens": words}})
	send("message_stop", object{})
}

// words streams the answer's text a word at a time, and counts them.
func (e exchange) words(answer Answer, send func(word string)) int {
	if answer.Outcome == models.OutcomeEmpty {
		return 0
	}
	words := strings.SplitAfter(cmp.Or(answer.Text, "You said: "+e.Prompt), " ")
	for i, word := range words {
		send(word)
		if i == 0 {
			e.hold(answer)
		}
	}
	return len(words)
}

func (e exchange) event(name string, data object) {
	e.ResponseWriter.Header().Set("Content-Type", "text/event-stream")
	if name != "" {
		_, _ = fmt.Fprintf(e, "event: %s\n", name)
	}
	_, _ = fmt.Fprint(e, "data: ")
	e.json(data)
	_, _ = fmt.Fprint(e, "\n")
	_ = http.NewResponseController(e.ResponseWriter).Flush()
}
