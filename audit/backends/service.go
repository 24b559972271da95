package backends

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"auditorium/internal/outbound"
	"auditorium/models"
)

const maxErrorBody = 64 << 10

// service is the HTTP conversation that every kind of back end shares.
type service struct {
	Settings
	client *http.Client
	// downloads reaches only public addresses, since where an image is to be fetched from is not the operator's choice.
	downloads *http.Client
	// chargedOnReceipt marks a service where a POST that failed may still have started paid work.
	chargedOnReceipt bool
}

// errTimeLimit tells the back end's own time limit from the caller's.
var errTimeLimit = errors.New("the back end's time limit passed")

func (s service) withTimeLimit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, time.Duration(s.Timeout), errTimeLimit)
}

// call sends a request and decodes the JSON that answers it.
func call[Answer any](ctx context.Context, s service, method, path string, body any) (Answer, error) {
	var answer Answer
	response, err := s.send(ctx, method, path, body)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return answer, s.lost(ctx, CauseInterrupted, err)
	}
	if err := json.Unmarshal(content, &answer); err != nil {
		return answer, s.lost(ctx, CauseBroken, err)
	}
	return answer, nil
}

// send returns a successful response, after as many retries as are safe and worth waiting for.
func (s service) send(ctx context.Context, method, path string, body any) (*http.Response, error) {
	for attempt := 0; ; attempt++ {
		request, err := s.newRequest(ctx, method, path, body)
		if err != nil {
			return nil, err
		}
		response, err := s.client.Do(request)
		if err != nil {
			return nil, s.lost(ctx, CauseUnreachable, err)
		}
		if response.StatusCode/100 == 2 {
			return response, nil
		}
		failure := s.readFailure(response)
		wait, again := retryPlan(ctx, failure, response.Header, attempt)
		if s.chargedOnReceipt && method == http.MethodPost && failure.Status != http.StatusTooManyRequests {
			again = false
		}
		if !again {
			return nil, failure
		}
		if err := Sleep(ctx, wait); err != nil {
			return nil, s.lost(ctx, CauseTimeout, err)
		}
	}
}

func (s service) newRequest(ctx context.Context, method, path string, body any) (*http.Request, error) {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, &content)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	user, password, basic := strings.Cut(string(s.Key), ":")
	switch {
	case s.Kind == Anthropic:
		request.Header.Set("X-Api-Key", string(s.Key))
		request.Header.Set("Anthropic-Version", "2023-06-01")
	case s.Kind == Automatic1111 && basic:
		request.SetBasicAuth(user, password)
	case s.Key != "":
		request.Header.Set("Authorization", "Bearer "+string(s.Key))
	}
	return request, nil
}

func (s service) readFailure(response *http.Response) *Failure {
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBody)) // The status alone is enough to go on.
	failure := s.failure(readProblem(body), response.StatusCode)
	failure.RetryAfter = outbound.RetryAfter(response.Header)
	return failure
}

func (s service) failure(p problem, status int) *Failure {
	p.message = s.note(p.message)
	return &Failure{Cause: p.cause(status), Status: status, Detail: p.message, problem: p}
}

// lost explains an exchange that ended without an answer. A caller who gave up gets their own error back.
func (s service) lost(ctx context.Context, cause Cause, err error) error {
	if errors.Is(context.Cause(ctx), errTimeLimit) {
		return &Failure{Cause: CauseTimeout}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return &Failure{Cause: cause, Detail: s.note(err.Error())}
}

// note prepares a service's remark for keeping. Some quote the key that they were sent.
func (s service) note(text string) string {
	if s.Key != "" {
		text = strings.ReplaceAll(text, string(s.Key), s.Key.String())
	}
	return storable(strings.TrimSpace(text), maxNote)
}

// refusedWith finds the reason when err is a safety system's refusal.
func refusedWith(err error) (reason string, refused bool) {
	if failure, ok := errors.AsType[*Failure](err); ok && failure.problem.isRefusal() {
		return failure.Detail, true
	}
	return "", false
}

// generation records the settings that were sent, by reading them back from the request's own JSON.
func generation(model string, seed *int64, sent any) models.Generation {
	recorded := models.Generation{Model: storable(model, models.MaxTitle), Seed: seed, Settings: map[string]string{}}
	var fields map[string]json.RawMessage
	if encoded, err := json.Marshal(sent); err == nil && json.Unmarshal(encoded, &fields) == nil {
		for name, value := range fields {
			recorded.Settings[name] = storable(jsonText(value), maxNote)
		}
	}
	return recorded
}
