package subscriptions

import (
	"context"
	"errors"
	"time"

	"auditorium/federation/actors"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/outbound"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Subscription is another community whose findings this one receives.
type Subscription struct {
	ID models.ID `json:"id"`
	models.Outsider
	State      models.FollowState `json:"state" enum:"pending,active,ended" doc:"It has ended if the other community refused or removed it."`
	Blocked    bool               `json:"blocked,omitempty" doc:"Its server is blocked, so nothing of it arrives or is shown."`
	Rereading  bool               `json:"rereading,omitempty" doc:"Its block was lifted. Its findings are shown once they have been read afresh."`
	Findings   int                `json:"findings" doc:"How many of its findings are shown here."`
	Images     bool               `json:"images" doc:"Its evidence images are copied and shown here."`
	CaughtUpAt *time.Time         `json:"caught_up_at,omitempty" doc:"When its back catalogue was last read."`
	CreatedAt  time.Time          `json:"created_at"`
}

// Subscribe follows a community, named by its handle or its address. Subscribing again checks it for anything missed.
func (s *Service) Subscribe(ctx context.Context, actor models.Actor, name string) (Subscription, error) {
	if _, err := s.Policy.Authorize(s.DB.Read(ctx), actor, charter.Subscribe, policies.Subject{}); err != nil {
		return Subscription{}, err
	}
	remote, err := s.Directory.Find(ctx, name)
	if err != nil {
		return Subscription{}, explainLookup(err)
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Subscription, error) {
		if _, err := s.Policy.Authorize(tx, actor, charter.Subscribe, policies.Subject{}); err != nil {
			return Subscription{}, err
		}
		if err := tx.Where("actor = ? AND state = ?", remote.IRI, models.FollowEnded).Delete(&models.Subscription{}).Error; err != nil {
			return Subscription{}, err
		}
		row, err := database.One[models.Subscription](tx.Where("actor = ?", remote.IRI))
		if models.IsKind(err, models.KindNotFound) {
			row = models.Subscription{ID: models.NewID(), Actor: remote.IRI, State: models.FollowPending, CheckedAt: tx.Now}
			if err = tx.Create(&row).Error; err == nil {
				err = ledger.Append(tx, models.EntrySubscribed, actor.ID, row.ID, ledger.Details{"domain": remote.Domain})
			}
		}
		if err != nil {
			return Subscription{}, err
		}
		if err := s.check(tx, row); err != nil {
			return Subscription{}, err
		}
		return database.Only(viewSubscriptions(tx, []models.Subscription{row}))
	})
}

// explainLookup turns a failed look-up into advice.
func explainLookup(err error) error {
	var key models.Key
	switch {
	case errors.Is(err, actors.ErrNotAName):
		key = "subscription.error.not_a_name"
	case errors.Is(err, actors.ErrOurselves):
		key = "subscription.error.ourselves"
	case errors.Is(err, policies.ErrNotAdmitted):
		key = "subscription.error.not_admitted"
	case errors.Is(err, outbound.ErrRefused):
		key = "subscription.error.private"
	case errors.Is(err, actors.ErrUnreachable):
		key = "subscription.error.unreachable"
	case actors.Final(err):
		key = "subscription.error.not_found"
	default:
		return err
	}
	return models.Invalid("actor", models.Msg(key))
}

// Unsubscribe stops new findings from a community. Those that have arrived stay, until it withdraws them.
func (s *Service) Unsubscribe(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if _, err := s.Policy.Authorize(tx, actor, charter.Subscribe, policies.Subject{}); err != nil {
			return err
		}
		row, err := database.One[models.Subscription](tx.Where("id = ?", id))
		if err != nil {
			return err
		}
		if err := tx.Delete(&row).Error; err != nil {
			return err
		}
		if err := s.send(tx, FollowCancellation, row); err != nil {
			return err
		}
		return ledger.Append(tx, models.EntryUnsubscribed, actor.ID, id, ledger.Details{"domain": policies.PeerDomain(row.Actor)})
	})
}

// MaySubscribe reports whether the charter lets the actor make and end subscriptions.
func (s *Service) MaySubscribe(ctx context.Context, actor models.Actor) bool {
	return s.Policy.Allows(s.DB.Read(ctx), actor, charter.Subscribe, policies.Subject{})
}

// Subscription is one subscription.
func (s *Service) Subscription(ctx context.Context, actor models.Actor, id models.ID) (Subscription, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Subscription{}, err
	}
	tx := s.DB.Read(ctx)
	rows, err := database.All[models.Subscription](tx.Where("id = ?", id))
	if err != nil {
		return Subscription{}, err
	}
	return database.Only(viewSubscriptions(tx, rows))
}

// Subscriptions lists them, newest first.
func (s *Service) Subscriptions(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Subscription], error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Page[Subscription]{}, err
	}
	tx := s.DB.Read(ctx)
	order := database.Order[models.Subscription]{
		Table: "subscriptions", Key: func(s models.Subscription) (time.Time, models.ID) { return s.CreatedAt, s.ID },
	}
	return database.List(tx.DB, order, paging, func(rows []models.Subscription) ([]Subscription, error) { return viewSubscriptions(tx, rows) })
}

func viewSubscriptions(tx *database.Tx, rows []models.Subscription) ([]Subscription, error) {
	iris := lists.Map(rows, func(s models.Subscription) string { return s.Actor })
	remotes, err := database.Keyed(tx.Where("iri IN ?", iris), func(a models.RemoteActor) string { return a.IRI })
	if err != nil {
		return nil, err
	}
	counts, err := database.CountBy[string](policies.Findings(tx).Where("remote_actor IN ?", iris), "remote_actor")
	return lists.Map(rows, func(s models.Subscription) Subscription {
		return Subscription{
			ID: s.ID, Outsider: remotes[s.Actor].Outsider(), State: s.State,
			Blocked: remotes[s.Actor].Blocked && remotes[s.Actor].LiftedAt == nil, Rereading: remotes[s.Actor].LiftedAt != nil,
			Findings: counts[s.Actor], Images: s.Images, CaughtUpAt: s.CaughtUpAt, CreatedAt: s.CreatedAt,
		}
	}), err
}
