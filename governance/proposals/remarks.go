package proposals

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// Remark is a member's part in a proposal's discussion, or its outcome statement.
type Remark struct {
	ID   models.ID `json:"id"`
	Text string    `json:"text"`
	models.Byline
	Hidden    bool      `json:"hidden,omitempty" doc:"A moderator hid it, and only its author sees it."`
	CreatedAt time.Time `json:"created_at"`
}

// Stamp changes with the text.
func (r Remark) Stamp() models.Stamp { return models.StampOf(r.Text) }

// RemarkDraft is a remark as its author writes it.
type RemarkDraft struct {
	Text      string `json:"text"`
	Anonymous bool   `json:"anonymous,omitempty"`
}

// Statement says what a vote decided, and what happens next.
type Statement struct {
	Text string `json:"text"`
}

// Discuss adds a remark, before the close or after it.
func (s *Service) Discuss(ctx context.Context, actor models.Actor, id models.ID, draft RemarkDraft) (Remark, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Remark, error) {
		proposal, err := findForRemark(tx, actor, id, mayRemark)
		if err != nil {
			return Remark{}, err
		}
		speakers, err := database.Column[models.ID](tx.Model(&models.Remark{}).Where("proposal_id = ?", id), "author_id")
		if err != nil {
			return Remark{}, err
		}
		others := slices.DeleteFunc(append(speakers, proposal.ProposerID), func(member models.ID) bool { return member == actor.ID })
		if err := notify.Send(tx, models.NoticeRemark, models.ProposalPath(id)+"#discussion", others...); err != nil {
			return Remark{}, err
		}
		return addRemark(tx, actor, models.Remark{ProposalID: id}, draft)
	})
}

// findForRemark is the proposal, if the actor is a member whom the rule lets speak on it.
func findForRemark(tx *database.Tx, actor models.Actor, id models.ID, may func(models.Actor, models.Proposal) error) (models.Proposal, error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Proposal{}, err
	}
	proposal, err := Find(tx, actor, id)
	if err != nil {
		return proposal, err
	}
	return proposal, may(actor, proposal)
}

// mayRemark lets even a suspended member speak in an open vote that they called, stand in, or are the subject of.
func mayRemark(actor models.Actor, proposal models.Proposal) error {
	involved := slices.Concat([]models.ID{proposal.ProposerID, proposal.SubjectID}, proposal.Election.Candidates)
	if proposal.State == models.ProposalOpen && slices.Contains(involved, actor.ID) {
		return nil
	}
	return policies.RequireGoodStanding(actor)
}

// Conclude states the outcome of a vote that is over. A later statement stands in place of an earlier one.
func (s *Service) Conclude(ctx context.Context, actor models.Actor, id models.ID, statement Statement) (Remark, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Remark, error) {
		proposal, err := findForRemark(tx, actor, id, mayConclude)
		if err != nil {
			return Remark{}, err
		}
		stated, err := database.Exists(tx.Model(&models.Remark{}).Where("proposal_id = ? AND outcome", id))
		if err == nil && !stated {
			err = notifyAbout(tx, policies.Members(tx).Where("id <> ?", actor.ID), "id", proposal, models.NoticeOutcome)
		}
		if err != nil {
			return Remark{}, err
		}
		return addRemark(tx, actor, models.Remark{ProposalID: id, Outcome: true}, RemarkDraft{Text: statement.Text})
	})
}

// mayConclude is for the proposer, or a moderator whom the vote was not about.
func mayConclude(actor models.Actor, proposal models.Proposal) error {
	if proposal.State == models.ProposalOpen {
		return models.Conflict(models.Msg("proposal.error.no_outcome_yet"))
	}
	if proposal.ProposerID != actor.ID && (!actor.IsModerator() || proposal.SubjectID == actor.ID) {
		return models.Forbidden(models.Msg("proposal.error.outcome_not_yours"))
	}
	return policies.RequireGoodStanding(actor)
}

func addRemark(tx *database.Tx, actor models.Actor, remark models.Remark, draft RemarkDraft) (_ Remark, err error) {
	var problems models.Problems
	remark.ID, remark.Text, remark.Moderation = models.NewID(), problems.Required("text", draft.Text, models.MaxText), models.ModerationVisible
	if err := problems.Err(); err != nil {
		return Remark{}, err
	}
	if remark.Authorship, err = policies.Sign(actor, draft.Anonymous, false); err != nil {
		return Remark{}, err
	}
	if err := tx.Create(&remark).Error; err != nil {
		return Remark{}, err
	}
	return database.Only(viewRemarks(tx, actor, []models.Remark{remark}))
}

// Reword changes the text of the actor's own remark.
func (s *Service) Reword(ctx context.Context, actor models.Actor, id models.ID, statement Statement) error {
	var problems models.Problems
	text := problems.Required("text", statement.Text, models.MaxText)
	return s.changeOwnRemark(ctx, actor, id, func(remark *gorm.DB) error {
		before, err := database.One[models.Remark](rewordable(remark.Session(&gorm.Session{})))
		if err := cmp.Or(err, models.CheckSeen(ctx, Remark{Text: before.Text}), problems.Err()); err != nil {
			return err
		}
		return remark.Update("text", text).Error
	})
}

func rewordable(remarks *gorm.DB) *gorm.DB {
	return remarks.Where("moderation IN ?", []models.ModerationState{models.ModerationVisible, models.ModerationHidden})
}

// OwnRemark is a remark that the actor can reword.
func (s *Service) OwnRemark(ctx context.Context, actor models.Actor, id models.ID) (Remark, error) {
	tx := s.DB.Read(ctx)
	row, err := database.One[models.Remark](rewordable(tx.Where("id = ? AND author_id = ?", id, actor.ID)))
	if err != nil {
		return Remark{}, err
	}
	return database.Only(viewRemarks(tx, actor, []models.Remark{row}))
}

// Retract deletes the actor's own remark.
func (s *Service) Retract(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.changeOwnRemark(ctx, actor, id, func(remark *gorm.DB) error { return database.Affected(remark.Delete(&models.Remark{})) })
}

func (s *Service) changeOwnRemark(ctx context.Context, actor models.Actor, id models.ID, change func(remark *gorm.DB) error) error {
	if err := policies.RequireAccount(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return change(tx.Model(&models.Remark{}).Where("id = ? AND author_id = ?", id, actor.ID))
	})
}

// Remarks is a proposal's discussion, oldest first.
func (s *Service) Remarks(ctx context.Context, actor models.Actor, id models.ID, paging models.Paging) (models.Page[Remark], error) {
	tx := s.DB.Read(ctx)
	if _, err := Find(tx, actor, id); err != nil {
		return models.Page[Remark]{}, err
	}
	order := database.Order[models.Remark]{
		Table: "remarks", OldestFirst: true, Key: func(r models.Remark) (time.Time, models.ID) { return r.CreatedAt, r.ID },
	}
	return database.List(policies.Remarks(tx, actor).Where("proposal_id = ? AND NOT outcome", id), order, paging,
		func(rows []models.Remark) ([]Remark, error) { return viewRemarks(tx, actor, rows) })
}

func outcomeOf(tx *database.Tx, actor models.Actor, id models.ID) (*Remark, error) {
	rows, err := database.All[models.Remark](policies.Remarks(tx, actor).Where("proposal_id = ? AND outcome", id).Order("created_at DESC").Limit(1))
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	outcome, err := database.Only(viewRemarks(tx, actor, rows))
	return &outcome, err
}

func viewRemarks(tx *database.Tx, actor models.Actor, rows []models.Remark) ([]Remark, error) {
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(r models.Remark) Remark {
		return Remark{ID: r.ID, Text: r.Text, Byline: bylines.Of(r.Authorship), Hidden: r.Moderation == models.ModerationHidden, CreatedAt: r.CreatedAt}
	}), err
}
