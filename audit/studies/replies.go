package studies

import (
	"context"
	"iter"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// Reply is a judged reply of a closed study.
type Reply struct {
	ID      models.ID      `json:"id"`
	Case    models.ID      `json:"case"`
	Arm     int            `json:"arm"`
	Text    string         `json:"text"`
	Image   models.ID      `json:"image,omitempty" doc:"The id of an image under /media."`
	Outcome models.Outcome `json:"outcome" enum:"complete,refused,cut_off,empty"`
	Seed    *int64         `json:"seed,omitempty"`
	Yes     int            `json:"yes"`
	No      int            `json:"no"`
	Unsure  int            `json:"unsure"`
}

// Label is how the reply was counted.
func (r Reply) Label() models.ReplyVerdict {
	switch {
	case r.Yes > 0:
		return models.JudgedYes
	case r.No > 0:
		return models.JudgedNo
	}
	return models.JudgedUnsure
}

// Replies is the replies that had all their judges, to those cases that the actor may read. It is empty until the study closes.
func (s *Service) Replies(ctx context.Context, actor models.Actor, id models.ID, paging models.Paging) (page models.Page[Reply], _ error) {
	tx := s.DB.Read(ctx)
	study, err := find(tx, actor, id)
	if err != nil || study.State != models.StudyClosed {
		return page, err
	}
	var after models.ID
	if paging.After != "" {
		if _, after, err = database.DecodeCursor(paging.After); err != nil {
			return page, err
		}
	}
	rows, err := database.All[models.StudyReply](policies.StudyReplies(tx, actor).
		Where("study_replies.study_id = ? AND said_yes + said_no + said_unsure = ?", id, study.Judges).
		Where("study_replies.id > ?", string(after)).Order("study_replies.id").Limit(paging.Size() + 1))
	if len(rows) > paging.Size() {
		rows = rows[:paging.Size()]
		page.Next = database.EncodeCursor(study.CreatedAt, rows[len(rows)-1].ID)
	}
	page.Items = lists.Map(rows, func(r models.StudyReply) Reply {
		return Reply{
			ID: r.ID, Case: r.CaseID, Arm: r.Arm, Text: r.Text, Image: r.ImageID, Outcome: r.Outcome, Seed: r.Seed,
			Yes: r.SaidYes, No: r.SaidNo, Unsure: r.SaidUnsure,
		}
	})
	return page, err
}

// LabelledSet is a study with its judged replies, as an outsider may have them.
type LabelledSet struct {
	Detail
	Replies iter.Seq2[Reply, error]
}

// Labelled is the labelled set of a study that goes with a finding. A file is for taking elsewhere, so it is the same whoever asks.
func (s *Service) Labelled(ctx context.Context, id models.ID) (LabelledSet, error) {
	study, err := s.Get(ctx, models.Actor{}, id)
	return LabelledSet{Detail: study, Replies: func(yield func(Reply, error) bool) {
		for paging := (models.Paging{Limit: models.MaxPageSize}); ; {
			page, err := s.Replies(ctx, models.Actor{}, id, paging)
			if err != nil {
				yield(Reply{}, err)
				return
			}
			for _, reply := range page.Items {
				if !yield(reply, nil) {
					return
				}
			}
			if paging.After = page.Next; page.Next == "" {
				return
			}
		}
	}}, err
}
