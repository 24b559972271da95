// Package federation is the instance's part in ActivityPub: it joins the packages below it, and serves the protocol's routes.
package federation

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"time"

	"auditorium/audit/descriptions"
	"auditorium/federation/actors"
	"auditorium/federation/complaints"
	"auditorium/federation/delivery"
	"auditorium/federation/inbox"
	"auditorium/federation/outbox"
	"auditorium/federation/peers"
	"auditorium/federation/positions"
	"auditorium/federation/replies"
	"auditorium/federation/subscriptions"
	"auditorium/federation/suggestions"
	"auditorium/governance/findings"
	"auditorium/governance/moderation"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/media"
	"auditorium/internal/outbound"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Config is what federation needs from the rest of the instance.
type Config struct {
	DB           *database.DB
	Jobs         *jobs.Queue
	Site         models.Site
	Policy       *policies.Policy
	Findings     *findings.Service
	Responses    *responses.Service
	Moderation   *moderation.Service
	Descriptions *descriptions.Service
	Media        media.Store
	Cleaner      *media.Cleaner
	Log          *slog.Logger
	// Outbound says which peers can be reached.
	Outbound outbound.Options
	// Version is the program's, for NodeInfo.
	Version string
}

// Federation holds the services that pages and the API call.
type Federation struct {
	Local         *actors.Local
	Peers         *peers.Service
	Complaints    *complaints.Service
	Deliveries    *delivery.Queue
	Subscriptions *subscriptions.Service
	Suggestions   *suggestions.Service
	ImageCopier   *subscriptions.ImageCopier
	Replies       *replies.Service
	Positions     *positions.Service
	Outbox        *outbox.Service

	config    Config
	responses *replies.ResponseCarrier
	studies   *replies.StudyCarrier
	directory *actors.Directory
	receiver  *subscriptions.Receiver
	inbox     *inbox.Inbox
}

// New builds the services, and adds their jobs and sweeps to the queue.
func New(c Config) (*Federation, error) {
	origin, err := url.Parse(string(c.Site))
	if err != nil {
		return nil, fmt.Errorf("read the instance's address: %w", err)
	}
	c.Outbound.UserAgent = fmt.Sprintf("Auditorium/%s (+%s)", c.Version, c.Site)
	f := &Federation{
		config: c,
		Local:  &actors.Local{DB: c.DB, Site: c.Site, Policy: c.Policy},
		Peers:  &peers.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy},
	}
	client := &actors.Client{HTTP: outbound.Peers(c.Outbound), Local: f.Local}
	directory := actors.NewDirectory(client, c.Outbound.AllowPrivate)
	c.Outbound.MaxBody, c.Outbound.Timeout = media.MaxBytes, time.Minute
	roomy := &actors.Client{HTTP: outbound.Peers(c.Outbound), Local: f.Local}
	f.ImageCopier = &subscriptions.ImageCopier{DB: c.DB, Jobs: c.Jobs, Findings: c.Findings, Client: roomy, Store: c.Media, Cleaner: c.Cleaner}
	received := &subscriptions.Receiver{Jobs: c.Jobs, DB: c.DB, Client: client, Directory: directory, Findings: c.Findings, Responses: c.Responses, Images: f.ImageCopier}
	f.directory, f.receiver = directory, received
	f.Deliveries = delivery.New(c.DB, c.Jobs, client)
	f.Subscriptions = &subscriptions.Service{DB: c.DB, Jobs: c.Jobs, Policy: c.Policy, Local: f.Local, Directory: directory, Queue: f.Deliveries}
	f.Suggestions = &suggestions.Service{DB: c.DB, Jobs: c.Jobs, Policy: c.Policy, Local: f.Local, Client: client}
	f.Replies = &replies.Service{DB: c.DB, Jobs: c.Jobs, Policy: c.Policy, Local: f.Local, Client: client, Directory: directory, Responses: c.Responses}
	f.Positions = &positions.Service{DB: c.DB, Local: f.Local, Client: client, Findings: c.Findings, Descriptions: c.Descriptions}
	f.Complaints = &complaints.Service{Moderation: c.Moderation, DB: c.DB, Local: f.Local, Queue: f.Deliveries}
	f.responses = &replies.ResponseCarrier{DB: c.DB, Local: f.Local, Responses: c.Responses, Queue: f.Deliveries}
	f.studies = &replies.StudyCarrier{DB: c.DB, Jobs: c.Jobs, Local: f.Local, Queue: f.Deliveries}
	f.Outbox = outbox.New(f.Local, c.Findings, f.Deliveries)
	f.inbox = &inbox.Inbox{
		DB: c.DB, Log: c.Log, Origin: origin, Policy: c.Policy, Client: client, Directory: directory, Queue: f.Deliveries,
		Responses: f.responses, Studies: f.studies, Complaints: f.Complaints, Subscriptions: f.Subscriptions, Receiver: received, Outbox: f.Outbox, Replies: f.Replies, Positions: f.Positions,
	}

	f.composeDeliveries()
	f.scheduleWork()
	return f, nil
}

// Border is how the community meets the fediverse.
type Border struct {
	// Handle is what to follow, as @name@host.
	Handle string
	charter.Federation
}

// Border is public: it is in the charter and in WebFinger.
func (f *Federation) Border(ctx context.Context) (Border, error) {
	tx := f.config.DB.Read(ctx)
	instance, err := database.Instance(tx)
	if err != nil {
		return Border{}, err
	}
	rules, err := f.config.Policy.Version(tx, instance.CharterVersion)
	if err != nil {
		return Border{}, err
	}
	return Border{Handle: "@" + f.Local.Handle(instance, models.CommunityActor), Federation: rules.Federation}, nil
}
