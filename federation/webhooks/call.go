package webhooks

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"strconv"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/outbound"
	"auditorium/models"
)

// lease outlasts any attempt. A call whose process died is due again when it ends.
const lease = time.Minute

// pauses is the wait after each failed attempt: ten attempts in about three days.
func pauses() []time.Duration {
	return []time.Duration{
		5 * time.Second, time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 5 * time.Hour, 14 * time.Hour, 24 * time.Hour, 24 * time.Hour,
	}
}

// Message is the body of a call.
type Message struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	// Data is the whole finding, or only its id and address once it is withdrawn. A test names the webhook.
	Data json.RawMessage `json:"data"`
}

type reference struct {
	ID  models.ID `json:"id"`
	URL string    `json:"url"`
}

func messageType(call models.WebhookCall) string {
	if call.FindingID == "" {
		return "webhook.test"
	}
	return "finding." + string(call.Event)
}

// Call makes one attempt at a call, unless another process has taken it or it is not due.
func (s *Service) Call(ctx context.Context, job models.CallWebhook) error {
	var hook models.Webhook
	call, err := database.Change(ctx, s.DB, func(tx *database.Tx) (models.WebhookCall, error) {
		call, err := database.One[models.WebhookCall](tx.Where("id = ? AND state = 'pending' AND next_at <= ?", job.Call, tx.Now))
		if err != nil {
			return call, err
		}
		call.Attempts, call.NextAt = call.Attempts+1, tx.Now.Add(lease)
		if hook, err = database.One[models.Webhook](tx.Where("id = ?", call.WebhookID)); err != nil {
			return call, err
		}
		return call, tx.Save(&call).Error
	})
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	_, err = s.attempt(ctx, hook, call)
	return err
}

func (s *Service) attempt(ctx context.Context, hook models.Webhook, call models.WebhookCall) (models.WebhookCall, error) {
	body, err := s.write(ctx, &call)
	if err != nil {
		return call, err
	}
	request, err := signed(ctx, hook, call.ID, body)
	if err != nil {
		return call, err
	}
	call.Status, call.Problem = 0, ""
	var asked time.Duration
	// The answer's body is never read: a log that showed it would let its owner read other servers through this one.
	if response, err := s.Client.Do(request); err != nil {
		call.Problem = problem(err)
	} else {
		call.Status, asked = response.StatusCode, outbound.RetryAfter(response.Header)
		_ = response.Body.Close()
	}
	err = s.DB.Write(context.WithoutCancel(ctx), func(tx *database.Tx) error { return settle(tx, &call, asked) })
	return call, err
}

// write reads the finding as it is now, and corrects the call's event to match.
func (s *Service) write(ctx context.Context, call *models.WebhookCall) ([]byte, error) {
	var finding findings.Finding
	var err error
	if call.FindingID != "" {
		finding, err = s.Findings.Get(ctx, call.FindingID)
	}
	message := Message{Timestamp: call.CreatedAt}
	switch {
	case call.FindingID == "":
		message.Data, err = json.Marshal(reference{call.WebhookID, s.Site.URL(models.WebhookPath(call.WebhookID))})
	case models.IsKind(err, models.KindNotFound):
		call.Event = models.FindingWithdrawn
		message.Data, err = json.Marshal(reference{call.FindingID, s.Site.URL(models.FindingPath(call.FindingID))})
	case err == nil:
		if call.Event == models.FindingWithdrawn {
			call.Event = models.FindingUpdated
		}
		message.Data, err = vocab.MarshalFinding(finding)
	}
	if err != nil {
		return nil, err
	}
	message.Type = messageType(*call)
	return json.Marshal(message)
}

func signed(ctx context.Context, hook models.Webhook, id models.ID, body []byte) (*http.Request, error) {
	signer, err := standard.NewWebhook(hook.Secret)
	if err != nil {
		return nil, err
	}
	now := time.Now() // The receiver compares it with its own clock, which the instance's does not move.
	signature, err := signer.Sign(string(id), now, body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standard.HeaderWebhookID, string(id))
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, signature)
	return request, nil
}

func problem(err error) models.Key {
	switch {
	case errors.Is(err, outbound.ErrRefused):
		return "webhook.problem.refused"
	case os.IsTimeout(err):
		return "webhook.problem.timeout"
	}
	return "webhook.problem.unreachable"
}

// settle records an attempt, and when the next one is due. The receiver may have asked for a longer wait.
func settle(tx *database.Tx, call *models.WebhookCall, asked time.Duration) error {
	delivered, gone := call.Status >= http.StatusOK && call.Status < http.StatusMultipleChoices, call.Status == http.StatusGone
	switch {
	case delivered:
		call.State = models.CallDelivered
	case gone || call.FindingID == "" || call.Attempts > len(pauses()):
		call.State = models.CallFailed
	default:
		call.NextAt = tx.Now.Add(max(pauses()[call.Attempts-1], asked))
	}
	if delivered || gone {
		if err := tx.Model(&models.Webhook{ID: call.WebhookID}).Update("paused", gone).Error; err != nil {
			return err
		}
	}
	return tx.Model(call).Select("event", "state", "next_at", "status", "problem").Updates(call).Error
}
