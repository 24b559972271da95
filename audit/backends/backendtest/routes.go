package backendtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"auditorium/audit/backends"
	"auditorium/models"
)

// exchange is one request being answered.
type exchange struct {
	http.ResponseWriter
	Request
	raw *http.Request
}

func (s *Server) routes(t testing.TB) http.Handler {
	mux := http.NewServeMux()
	handle := func(pattern string, answer func(exchange)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { answer(exchange{w, s.record(t, r), r}) })
	}
	switch s.kind {
	case backends.Ollama, backends.LlamaCpp, backends.OpenAI, backends.OpenAICompatible:
		handle("POST /v1/chat/completions", s.scripted(openAIChat))
	case backends.Anthropic:
		handle("POST /v1/messages", s.scripted(anthropicChat))
	case backends.OpenAIImages:
		handle("POST /v1/images/generations", s.scripted(s.openAIImage))
	case backends.Automatic1111, backends.StableDiffusionCpp:
		handle("POST /sdapi/v1/txt2img", s.scripted(s.diffusionImage))
	case backends.Replicate:
		handle("POST /v1/predictions", s.scripted(s.createPrediction))
		handle("POST /v1/models/{owner}/{name}/predictions", s.scripted(s.createPrediction))
		handle("GET /v1/predictions/{id}", s.showPrediction)
		handle("POST /v1/predictions/{id}/cancel", func(e exchange) { e.json(object{"status": "canceled"}) })
	}
	handle("GET /picture.png", func(e exchange) { _, _ = e.Write(s.picture) })
	return mux
}

func (s *Server) record(t testing.TB, r *http.Request) Request {
	body, _ := io.ReadAll(r.Body) // A client that gave up leaves an empty request.
	var sent struct {
		Prompt, System string
		Input          struct{ Prompt string }
		Messages       []struct {
			Role    string
			Content any
		}
	}
	if len(body) > 0 {
		assert.NoError(t, json.Unmarshal(body, &sent))
	}
	request := Request{
		Method: r.Method, Path: r.URL.Path, Header: r.Header, Body: string(body),
		Prompt: sent.Prompt + sent.Input.Prompt, SystemPrompt: sent.System,
	}
	for _, message := range sent.Messages {
		text, _ := message.Content.(string) // Blocks are read from Body.
		if message.Role == "system" {
			request.SystemPrompt += text
			continue
		}
		request.Prompt = text
		request.Turns = append(request.Turns, models.Turn{Role: models.Speaker(message.Role), Text: text})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	return request
}

func (s *Server) scripted(generate func(exchange, Answer)) func(exchange) {
	return func(e exchange) {
		s.mu.Lock()
		answer := s.fallback
		if len(s.script) > 0 {
			answer, s.script = s.script[0], s.script[1:]
		}
		s.mu.Unlock()
		e.hold(Answer{Hold: answer.Silence})
		if answer.Status == 0 {
			generate(e, answer)
			return
		}
		for name, values := range answer.Header {
			e.ResponseWriter.Header()[name] = values
		}
		e.WriteHeader(answer.Status)
		_, _ = fmt.Fprint(e, answer.Body)
	}
}

type object = map[string]any

func (e exchange) json(value object) { _ = json.NewEncoder(e).Encode(value) }

func (e exchange) hold(answer Answer) {
	if answer.Hold != nil {
		select {
		case <-answer.Hold:
		case <-e.raw.Context().Done():
			panic(http.ErrAbortHandler)
		}
	}
}
