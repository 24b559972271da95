package moderation

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Complaint is a request that moderators look at something. It never says who made it.
type Complaint struct {
	ID        models.ID             `json:"id"`
	URL       string                `json:"url"`
	Content   Content               `json:"content"`
	Reason    string                `json:"reason"`
	Origin    string                `json:"origin,omitempty" doc:"The server that it came from, if not this one."`
	CreatedAt time.Time             `json:"created_at"`
	State     models.ComplaintState `json:"state" doc:"with_moderators, with_jury, unheard, dismissed, acted_on, recall, moot or answered."`
	Act       models.ActKind        `json:"act,omitempty" doc:"With acted_on: what was done."`
	ActState  models.ActState       `json:"act_state,omitempty" doc:"With acted_on: whether that still holds."`
	Jury      *Seat                 `json:"jury,omitempty" doc:"The caller sits on its jury."`
	// Shown is the digest of all that could change while it is being read.
	Shown string `json:"-"`
}

// Seat is a juror's own place on the jury of a complaint.
type Seat struct {
	ClosesAt time.Time      `json:"closes_at"`
	Verdict  models.Verdict `json:"verdict,omitempty"`
}

// Queue is the complaints that wait for the actor as a moderator, oldest first.
func (s *Service) Queue(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Complaint], error) {
	if err := policies.RequireModerator(actor); err != nil {
		return models.Page[Complaint]{}, err
	}
	tx := s.DB.Read(ctx)
	return s.listComplaints(tx, actor, WaitingFor(tx, actor), true, paging)
}

// OwnComplaints is those that the actor has made or is to judge, newest first.
func (s *Service) OwnComplaints(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Complaint], error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Page[Complaint]{}, err
	}
	tx := s.DB.Read(ctx)
	return s.listComplaints(tx, actor, madeOrJudgedBy(tx, actor), false, paging)
}

// Complaint is one that the actor has made, is to judge, or can hear as a moderator.
func (s *Service) Complaint(ctx context.Context, actor models.Actor, id models.ID) (Complaint, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Complaint{}, err
	}
	return s.readComplaint(s.DB.Read(ctx), actor, id)
}

func (s *Service) readComplaint(tx *database.Tx, actor models.Actor, id models.ID) (Complaint, error) {
	row, err := database.One[models.Complaint](madeOrJudgedBy(tx, actor).Where("id = ?", id))
	if models.IsKind(err, models.KindNotFound) && actor.IsModerator() {
		row, err = database.One[models.Complaint](WaitingFor(tx, actor).Where("id = ?", id))
	}
	if err != nil {
		return Complaint{}, err
	}
	return database.Only(s.viewComplaints(tx, actor, []models.Complaint{row}))
}

func madeOrJudgedBy(tx *database.Tx, actor models.Actor) *gorm.DB {
	return tx.Model(&models.Complaint{}).Where("(complainant_id = ? OR id IN (?))", actor.ID, seatsOf(tx, actor).Select("complaint_id"))
}

func (s *Service) listComplaints(
	tx *database.Tx, actor models.Actor, query *gorm.DB, oldestFirst bool, paging models.Paging,
) (models.Page[Complaint], error) {
	order := database.Order[models.Complaint]{
		Table: "complaints", OldestFirst: oldestFirst, Key: func(c models.Complaint) (time.Time, models.ID) { return c.CreatedAt, c.ID },
	}
	return database.List(query, order, paging, func(rows []models.Complaint) ([]Complaint, error) { return s.viewComplaints(tx, actor, rows) })
}

func (s *Service) viewComplaints(tx *database.Tx, actor models.Actor, rows []models.Complaint) ([]Complaint, error) {
	seats, err := database.Keyed(seatsOf(tx, actor), func(j models.ComplaintJuror) models.ID { return j.ComplaintID })
	if err != nil {
		return nil, err
	}
	acts, err := database.Keyed(tx.Where("id IN ?", lists.Map(rows, func(c models.Complaint) models.ID { return c.ActID })),
		func(a models.ModerationAct) models.ID { return a.ID })
	if err != nil {
		return nil, err
	}
	moderators, err := database.Column[models.ID](sittingModerators(tx), "id")
	if err != nil {
		return nil, err
	}
	judges := func(c models.Complaint) bool {
		_, seated := seats[c.ID]
		return seated || actor.IsModerator() && !c.Answered && c.MemberID != actor.ID
	}
	contents, err := s.complainedOf(tx, actor, rows, judges)
	if err != nil {
		return nil, err
	}
	views := make([]Complaint, len(rows))
	for i, row := range rows {
		v := Complaint{
			ID: row.ID, URL: s.Site.URL(models.FiledComplaintPath(row.ID)), Content: contents[i], Reason: row.Reason, Origin: row.Origin,
			CreatedAt: row.CreatedAt, State: stateOf(row, moderators, tx.Now), Shown: ledger.Digest(row.Reason, contents[i].Current),
		}
		// A guest is not told of a sanction on a member.
		if act, acted := acts[row.ActID]; acted && (actor.IsMember() || act.Kind == models.ActHide || act.Kind == models.ActQuarantine) {
			v.State, v.Act, v.ActState = models.ComplaintActedOn, act.Kind, act.State
		}
		if seat, seated := seats[row.ID]; seated {
			v.Jury = &Seat{ClosesAt: *row.JuryUntil, Verdict: seat.Verdict}
		}
		views[i] = v
	}
	return views, nil
}

// complainedOf shows those who judge a complaint the words in question, and its maker only what they can see now.
func (s *Service) complainedOf(tx *database.Tx, actor models.Actor, rows []models.Complaint, judges func(models.Complaint) bool) ([]Content, error) {
	contents, err := s.inQuestion(tx, lists.Map(rows, func(c models.Complaint) subject {
		if judges(c) {
			return subject{c.TargetRef, []string{c.Grounds}}
		}
		return subject{TargetRef: c.TargetRef}
	}))
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		if judges(row) {
			continue
		}
		kind := s.Kinds.Named(row.TargetKind)
		visible, err := database.Exists(kind.Moderation.Visible(tx, actor).Where(kind.Table+".id = ?", row.TargetID))
		if err != nil {
			return nil, err
		}
		if !visible {
			contents[i] = gone(row.TargetRef)
		}
	}
	return contents, nil
}

func stateOf(c models.Complaint, moderators []models.ID, now time.Time) models.ComplaintState {
	switch {
	case c.Answered:
		return cmp.Or(c.Outcome, models.ComplaintAnswered)
	case withJury(c, now):
		return models.ComplaintWithJury
	// For anonymous words the state must not depend on who wrote them.
	case slices.ContainsFunc(moderators, func(m models.ID) bool { return m != c.MemberID || c.Anonymous }):
		return models.ComplaintWithModerators
	}
	return models.ComplaintUnheard
}

func withJury(c models.Complaint, now time.Time) bool {
	return c.JuryUntil != nil && now.Before(*c.JuryUntil)
}
