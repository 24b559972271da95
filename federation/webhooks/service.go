// Package webhooks tells practitioners' servers of findings, in messages signed to the Standard Webhooks scheme.
//
// A call is stored as ids and its body is written at each attempt, so a retry never carries what has since been withdrawn.
package webhooks

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/internal/outbound"
	"auditorium/models"
	"auditorium/policies"
)

const (
	maxPerOwner  = 10
	maxURLLength = 2_000
	secretBytes  = 32
)

// Service keeps webhooks and calls them.
type Service struct {
	DB       *database.DB
	Jobs     *jobs.Queue
	Site     models.Site
	Policy   *policies.Policy
	Findings *findings.Service
	// Client must come from outbound.Peers, and Reach be what it was given.
	Client *http.Client
	Reach  outbound.Reach
}

// Draft asks for a webhook.
type Draft struct {
	Endpoint string          `json:"endpoint" doc:"The https address to call."`
	Filter   findings.Filter `json:"filter" required:"false"`
}

// Webhook is shown to its owner alone. Moderators see an Overview.
type Webhook struct {
	ID  models.ID `json:"id"`
	URL string    `json:"url"`
	Draft
	Secret    string    `json:"secret" doc:"Give it to a Standard Webhooks library to verify each call."`
	Paused    bool      `json:"paused" doc:"The endpoint answered 410. A test that succeeds starts it again."`
	CreatedAt time.Time `json:"created_at"`
}

// Call is one line of a webhook's log.
type Call struct {
	ID        models.ID        `json:"id" doc:"Sent as webhook-id."`
	Type      string           `json:"type"`
	Finding   models.ID        `json:"finding,omitempty"`
	State     models.CallState `json:"state" doc:"pending, delivered or failed."`
	Attempts  int              `json:"attempts"`
	Status    int              `json:"status,omitempty" doc:"The HTTP status of the last attempt."`
	Problem   models.Key       `json:"problem,omitempty" doc:"Why the last attempt got no answer."`
	NextAt    *time.Time       `json:"next_at,omitempty"`
	CreatedAt time.Time        `json:"created_at"`
}

// Create adds a webhook, which hears of whatever changes from now on.
func (s *Service) Create(ctx context.Context, actor models.Actor, draft Draft) (Webhook, error) {
	if err := policies.RequireGoodStanding(actor); err != nil {
		return Webhook{}, err
	}
	endpoint, err := s.checkEndpoint(s.DB.Read(ctx), draft.Endpoint)
	if err != nil {
		return Webhook{}, err
	}
	if err := draft.Filter.Check(); err != nil {
		return Webhook{}, err
	}
	key := make([]byte, secretBytes)
	rand.Read(key)
	row := models.Webhook{
		ID: models.NewID(), OwnerID: actor.ID, URL: endpoint, Query: draft.Filter.Encode(), Secret: "whsec_" + base64.StdEncoding.EncodeToString(key),
	}
	err = s.DB.Write(ctx, func(tx *database.Tx) error {
		switch owned, err := database.Count(policies.Webhooks(tx, actor)); {
		case err != nil:
			return err
		case owned >= maxPerOwner:
			return models.Conflict(models.Msg("webhook.error.too_many").Int("limit", maxPerOwner))
		}
		return tx.Create(&row).Error
	})
	return s.view(row), err
}

func (s *Service) checkEndpoint(tx *database.Tx, address string) (string, error) {
	var problems models.Problems
	address = problems.Required("endpoint", address, maxURLLength)
	if err := problems.Err(); err != nil {
		return "", err
	}
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	if target, err := url.Parse(address); err != nil || target.Hostname() == "" || s.Reach.CheckURL(target) != nil {
		return "", models.Invalid("endpoint", models.Msg("webhook.error.endpoint"))
	}
	switch admitted, err := s.admits(tx, address); {
	case err != nil:
		return "", err
	case !admitted:
		return "", models.Invalid("endpoint", models.Msg(problemBlocked))
	}
	return address, nil
}

const problemBlocked models.Key = "webhook.problem.blocked"

// admits reports whether the community deals with an endpoint's server.
func (s *Service) admits(tx *database.Tx, endpoint string) (bool, error) {
	err := s.Policy.AdmitPeer(tx, endpoint)
	if errors.Is(err, policies.ErrNotAdmitted) {
		return false, nil
	}
	return err == nil, err
}

// List is the actor's webhooks.
func (s *Service) List(ctx context.Context, actor models.Actor) ([]Webhook, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return nil, err
	}
	rows, err := database.All[models.Webhook](policies.Webhooks(s.DB.Read(ctx), actor).Order("created_at, id"))
	return lists.Map(rows, s.view), err
}

// Get is one of the actor's webhooks.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Webhook, error) {
	row, err := find(s.DB.Read(ctx), actor, id)
	return s.view(row), err
}

// Delete removes one of the actor's webhooks, with its log and whatever was still to be sent.
func (s *Service) Delete(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		row, err := find(tx, actor, id)
		if err != nil {
			return err
		}
		return tx.Delete(&row).Error
	})
}

// Log is the calls to one of the actor's webhooks, newest first.
func (s *Service) Log(ctx context.Context, actor models.Actor, id models.ID, paging models.Paging) (models.Page[Call], error) {
	tx := s.DB.Read(ctx)
	if _, err := find(tx, actor, id); err != nil {
		return models.Page[Call]{}, err
	}
	order := database.Order[models.WebhookCall]{
		Table: "webhook_calls", Key: func(c models.WebhookCall) (time.Time, models.ID) { return c.CreatedAt, c.ID },
	}
	return database.List(tx.Where("webhook_id = ?", id), order, paging, database.Each(viewCall))
}

func find(tx *database.Tx, actor models.Actor, id models.ID) (models.Webhook, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Webhook{}, err
	}
	return database.One[models.Webhook](policies.Webhooks(tx, actor).Where("id = ?", id))
}

func (s *Service) view(row models.Webhook) Webhook {
	return Webhook{
		ID: row.ID, URL: s.Site.URL(models.WebhookPath(row.ID)), Draft: Draft{Endpoint: row.URL, Filter: findings.ParseFilter(row.Query)},
		Secret: row.Secret, Paused: row.Paused, CreatedAt: row.CreatedAt,
	}
}

func viewCall(row models.WebhookCall) Call {
	call := Call{
		ID: row.ID, Type: messageType(row), Finding: row.FindingID, State: row.State, Attempts: row.Attempts,
		Status: row.Status, Problem: row.Problem, CreatedAt: row.CreatedAt,
	}
	if row.State == models.CallPending {
		call.NextAt = &row.NextAt
	}
	return call
}
