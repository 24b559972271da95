package moderation

import (
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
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
	ByJury    bool            `json:"by_jury,omitempty" doc:"No moderator made it: a jury upheld a complaint."`
	Reason    string          `json:"reason"`
	CreatedAt time.Time       `json:"created_at"`
	Appeal    *Appeal         `json:"appeal,omitempty"`

	Mine      bool `json:"mine,omitempty" doc:"It falls on the caller."`
	CanAppeal bool `json:"can_appeal"`
	CanLift   bool `json:"can_lift"`
	CanPurge  bool `json:"can_purge"`
}

// Shown is the digest of all that could change while a juror reads the case.
func (a Act) Shown() string {
	if a.Appeal == nil {
		return a.Content.Current
	}
	return ledger.Digest(a.Appeal.Statement, a.Content.Current)
}

// Appeal says nothing of who sits on its jury, how many do, or how they have voted.
type Appeal struct {
	State     models.AppealState `json:"state"`
	Statement string             `json:"statement" doc:"For the appellant, the jury and the moderators."`
	Mine      bool               `json:"mine,omitempty" doc:"The caller appealed."`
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
	return database.List(scope(tx, actor), order, paging, func(rows []models.ModerationAct) ([]Act, error) { return s.views(tx, actor, rows) })
}

func findInForce(tx *database.Tx, actor models.Actor, id models.ID) (models.ModerationAct, error) {
	act, err := database.One[models.ModerationAct](policies.Acts(tx, actor).Where("id = ?", id))
	if err == nil && act.State != models.ActInForce {
		err = models.Conflict(models.Msg("moderation.error.ended"))
	}
	return act, err
}

func (s *Service) view(tx *database.Tx, actor models.Actor, act models.ModerationAct) (Act, error) {
	return database.Only(s.views(tx, actor, []models.ModerationAct{act}))
}

func (s *Service) views(tx *database.Tx, actor models.Actor, acts []models.ModerationAct) ([]Act, error) {
	handles, err := policies.Handles(tx, lists.Map(acts, func(a models.ModerationAct) models.ID { return a.ModeratorID }))
	if err != nil {
		return nil, err
	}
	appeals, err := viewAppeals(tx, actor, lists.Map(acts, func(a models.ModerationAct) models.ID { return a.ID }))
	if err != nil {
		return nil, err
	}
	contents, err := s.actedOn(tx, acts)
	if err != nil {
		return nil, err
	}
	views := make([]Act, len(acts))
	for i, act := range acts {
		v := Act{
			ID: act.ID, URL: s.Site.URL(models.ActPath(act.ID)), Kind: act.Kind, State: act.State, Reason: act.Reason, CreatedAt: act.CreatedAt,
			Content: contents[i], Appeal: appeals[act.ID], Mine: act.MemberID == actor.ID,
			CanAppeal: mayAppeal(actor, act) && allowsNewAppeal(appeals[act.ID], actor, act),
			CanLift:   mayLift(actor, act), CanPurge: actor.IsModerator() && mayPurge(actor.ID, act),
		}
		if actor.IsMember() {
			v.Moderator = handles[act.ModeratorID]
		}
		if v.ByJury = act.ModeratorID == ""; v.ByJury {
			v.Reason = i18n.T(tx.Context(), "moderation.jury_reason")
		}
		if judges := actor.IsModerator() || v.Appeal != nil && v.Appeal.Juror; !judges {
			v.Content = v.Content.asShownTo(actor, act)
		}
		views[i] = v
	}
	return views, nil
}

// actedOn is what each act is about: the words of the complaints that it answered, and those that it was made on.
func (s *Service) actedOn(tx *database.Tx, acts []models.ModerationAct) ([]Content, error) {
	complaints, err := database.All[models.Complaint](tx.Select("act_id", "grounds").
		Where("act_id IN ? AND grounds <> ''", lists.Map(acts, func(a models.ModerationAct) models.ID { return a.ID })).Order("created_at, id"))
	if err != nil {
		return nil, err
	}
	complained := map[models.ID][]string{}
	for _, complaint := range complaints {
		complained[complaint.ActID] = append(complained[complaint.ActID], complaint.Grounds)
	}
	return s.inQuestion(tx, lists.Map(acts, func(act models.ModerationAct) subject {
		if act.Kind == models.ActSuspend || act.Kind == models.ActMerge { // Their grounds are not a digest of words.
			return subject{TargetRef: act.TargetRef}
		}
		return subject{act.TargetRef, append(complained[act.ID], act.Grounds)}
	}))
}

// asShownTo is what someone who does not judge a case may read of it. Earlier wordings are for their author alone.
func (c Content) asShownTo(reader models.Actor, act models.ModerationAct) Content {
	switch {
	case c.Gone:
	case !policies.Readable(c.State, models.Authorship{AuthorID: act.MemberID}, reader):
		return gone(act.TargetRef)
	case act.MemberID != reader.ID && len(c.Later) > 0:
		c.Words, c.Later = c.Later[len(c.Later)-1].Words, nil
	}
	return c
}

func viewAppeals(tx *database.Tx, actor models.Actor, acts []models.ID) (map[models.ID]*Appeal, error) {
	appeals, err := database.All[models.Appeal](tx.Where("act_id IN ?", acts))
	if err != nil {
		return nil, err
	}
	seats, err := database.Keyed(tx.Where("member_id = ?", actor.ID), func(j models.Juror) models.ID { return j.ActID })
	views := map[models.ID]*Appeal{}
	for _, appeal := range appeals {
		seat, seated := seats[appeal.ActID]
		view := &Appeal{State: appeal.State, ClosesAt: appeal.ClosesAt, Juror: seated, Verdict: seat.Verdict, Mine: appeal.AppellantID == actor.ID}
		if seated || view.Mine || actor.IsModerator() {
			view.Statement = appeal.Statement
		}
		views[appeal.ActID] = view
	}
	return views, err
}
