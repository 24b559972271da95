package moderation

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Act is a use of a moderator's power, as one viewer may know it. It names the person only when they are its target.
type Act struct {
	ID        models.ID       `json:"id"`
	URL       string          `json:"url"`
	Kind      models.ActKind  `json:"kind"`
	State     models.ActState `json:"state"`
	Content   Content         `json:"content"`
	Moderator string          `json:"moderator,omitempty"`
	Reason    string          `json:"reason"`
	CreatedAt time.Time       `json:"created_at"`
	Appeal    *Appeal         `json:"appeal,omitempty"`

	Mine      bool `json:"mine,omitempty" doc:"It falls on the caller."`
	CanAppeal bool `json:"can_appeal"`
	CanLift   bool `json:"can_lift"`
	CanPurge  bool `json:"can_purge"`
}

// Appeal says nothing of who sits on its jury, how many do, or how they have voted.
type Appeal struct {
	State     models.AppealState `json:"state"`
	Statement string             `json:"statement"`
	ClosesAt  time.Time          `json:"closes_at"`
	Juror     bool               `json:"juror,omitempty" doc:"The caller sits on the jury."`
	Verdict   models.Verdict     `json:"verdict,omitempty" doc:"The caller's own."`
}

// Get is one act.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Act, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Act{}, err
	}
	tx := s.DB.Read(ctx)
	act, err := database.One[models.ModerationAct](policies.Acts(tx, actor).Where("id = ?", id))
	if err != nil {
		return Act{}, err
	}
	return s.view(tx, actor, act)
}

// List is every act, newest first, for moderators.
func (s *Service) List(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Act], error) {
	if err := policies.RequireModerator(actor); err != nil {
		return models.Page[Act]{}, err
	}
	return s.list(ctx, actor, paging, policies.Acts)
}

// Concerning is the acts that the actor can appeal, has appealed or is to judge, newest first.
func (s *Service) Concerning(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Act], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Act]{}, err
	}
	return s.list(ctx, actor, paging, policies.ActsConcerning)
}

func (s *Service) list(
	ctx context.Context, actor models.Actor, paging models.Paging, scope func(*database.Tx, models.Actor) *gorm.DB,
) (models.Page[Act], error) {
	tx := s.DB.Read(ctx)
	order := database.Order[models.ModerationAct]{
		Table: "moderation_acts", Key: func(a models.ModerationAct) (time.Time, models.ID) { return a.CreatedAt, a.ID },
	}
	return database.List(scope(tx, actor), order, paging, func(rows []models.ModerationAct) ([]Act, error) {
		views := make([]Act, len(rows))
		for i, row := range rows {
			var err error
			if views[i], err = s.view(tx, actor, row); err != nil {
				return nil, err
			}
		}
		return views, nil
	})
}

func findInForce(tx *database.Tx, actor models.Actor, id models.ID) (models.ModerationAct, error) {
	act, err := database.One[models.ModerationAct](policies.Acts(tx, actor).Where("id = ?", id))
	if err == nil && act.State != models.ActInForce {
		err = models.Conflict(models.Msg("moderation.error.ended"))
	}
	return act, err
}

func (s *Service) view(tx *database.Tx, actor models.Actor, act models.ModerationAct) (Act, error) {
	handles, err := policies.Handles(tx, []models.ID{act.ModeratorID})
	if err != nil {
		return Act{}, err
	}
	v := Act{
		ID: act.ID, URL: s.Site.URL(models.ActPath(act.ID)), Kind: act.Kind, State: act.State, Reason: act.Reason, CreatedAt: act.CreatedAt,
		Mine: act.MemberID == actor.ID, CanLift: mayLift(actor, act), CanPurge: actor.IsModerator() && mayPurge(actor.ID, act),
	}
	if actor.IsMember() {
		v.Moderator = handles[act.ModeratorID]
	}
	if v.Appeal, err = viewAppeal(tx, actor, act.ID); err != nil {
		return Act{}, err
	}
	v.CanAppeal = v.Appeal == nil && mayAppeal(actor, act)
	if v.Content, err = s.review(tx, act.TargetRef); err != nil {
		return Act{}, err
	}
	judges := actor.IsModerator() || v.Appeal != nil && v.Appeal.Juror
	if !judges && !policies.Readable(v.Content.State, models.Authorship{AuthorID: act.MemberID}, actor) {
		v.Content = gone(act.TargetRef)
	}
	return v, nil
}

func viewAppeal(tx *database.Tx, actor models.Actor, act models.ID) (*Appeal, error) {
	appeal, err := database.One[models.Appeal](tx.Where("act_id = ?", act))
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	seat, err := database.One[models.Juror](jury(tx, act).Where("member_id = ?", actor.ID))
	return &Appeal{
		State: appeal.State, Statement: appeal.Statement, ClosesAt: appeal.ClosesAt, Juror: err == nil, Verdict: seat.Verdict,
	}, models.IfNotFound(err, nil)
}
