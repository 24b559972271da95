package models

import "time"

// WebhookPath is a webhook's page.
func WebhookPath(id ID) string { return "/webhooks/" + string(id) }

// Webhook is an address that is told of findings. Query is its filter as a query string.
type Webhook struct {
	ID      ID
	OwnerID ID
	URL     string
	Secret  string
	Query   string
	// Paused is set when the receiver answers 410, and cleared when a test succeeds.
	Paused    bool
	CreatedAt time.Time
}

// WebhookFinding records that a webhook was told of a finding, and so must hear of each change whatever its filter says.
type WebhookFinding struct {
	WebhookID ID `gorm:"primaryKey"`
	FindingID ID `gorm:"primaryKey"`
}

// CallState is where a call to a webhook stands.
type CallState string

// The states of a call.
const (
	CallPending   CallState = "pending"
	CallDelivered CallState = "delivered"
	CallFailed    CallState = "failed"
)

// WebhookCall is one message to a webhook. It holds no text: the finding is read at each attempt. A test has no finding.
type WebhookCall struct {
	ID        ID
	WebhookID ID
	FindingID ID
	Event     FindingEvent
	State     CallState
	Attempts  int
	// NextAt is when a pending call is due. It is pushed back while an attempt runs.
	NextAt time.Time
	// Status is the last attempt's HTTP status, and Problem says why there was none.
	Status    int
	Problem   Key
	CreatedAt time.Time
}

// CallWebhook asks for an attempt at a call that is due.
type CallWebhook struct {
	Call ID `json:"call"`
}

// Kind names the job.
func (CallWebhook) Kind() string { return "call_webhook" }

// FindingLeftFilter is the event of a call about a finding that lost someone's words, and that the webhook is not sent.
const FindingLeftFilter FindingEvent = "left_filter"

// What is recorded and told when a moderator ends someone's webhook.
const (
	EntryWebhookEnded  EntryKind  = "webhook.ended"
	NoticeWebhookEnded NoticeKind = "moderation.webhook_ended"
)
