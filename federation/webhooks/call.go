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
	// LeftFilter means that the finding stands, but has lost someone's words and is not for this webhook.
	LeftFilter bool `json:"left_filter,omitempty"`
}

func messageType(call models.WebhookCall) string {
	if call.FindingID == "" {
		return "webhook.test"
	}
	if call.Event == models.FindingLeftFilter {
		return "finding." + string(models.FindingWithdrawn)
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
	admitted, err := s.admits(s.DB.Read(ctx), hook.URL)
	if err != nil {
		return call, err
	}
	if !admitted && call.FindingID == "" {
		call.Problem = problemBlocked
		return call, s.DB.Write(ctx, func(tx *database.Tx) error { return settle(tx, &call, 0) })
	}
	body, err := s.write(ctx, &call, admitted)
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

// write reads the finding as it is now, and corrects the call's event to match. A server that is not admitted gets no words.
func (s *Service) write(ctx context.Context, call *models.WebhookCall, admitted bool) ([]byte, error) {
	data, err := s.data(ctx, call, admitted)
	if err != nil {
		return nil, err
	}
	return json.Marshal(Message{Type: messageType(*call), Timestamp: call.CreatedAt, Data: data})
}

func (s *Service) data(ctx context.Context, call *models.WebhookCall, admitted bool) ([]byte, error) {
	if call.FindingID == "" {
		return json.Marshal(reference{ID: call.WebhookID, URL: s.Site.URL(models.WebhookPath(call.WebhookID))})
	}
	named := reference{ID: call.FindingID, URL: s.Site.URL(models.FindingPath(call.FindingID))}
	finding, err := s.Findings.Get(ctx, call.FindingID)
	if models.IsKind(err, models.KindNotFound) {
		call.Event = models.FindingWithdrawn
		return json.Marshal(named)
	} else if err != nil {
		return nil, err
	}
	told, err := database.Exists(s.DB.Read(ctx).Model(&models.WebhookFinding{}).Where("webhook_id = ? AND finding_id = ?", call.WebhookID, call.FindingID))
	switch {
	case err != nil:
		return nil, err
	case !admitted || call.Event == models.FindingLeftFilter && !told:
		call.Event, named.LeftFilter = models.FindingLeftFilter, true
		return json.Marshal(named)
	case call.Event != models.FindingPublished:
		call.Event = models.FindingUpdated
	}
	return vocab.MarshalFinding(finding)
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
