package notify

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/models"
)

const keptFor = 90 * 24 * time.Hour

// Service shows members their own notifications.
type Service struct {
	DB     *database.DB
	Site   models.Site
	Titles Titles
}

// Titles gives notifications their words, as they store none.
type Titles interface {
	// Of names those of the pages that the actor may see now.
	Of(tx *database.Tx, actor models.Actor, paths []string) (map[string]string, error)
}

// Notification is something that happened, and where.
type Notification struct {
	ID        models.ID         `json:"id"`
	Kind      models.NoticeKind `json:"kind"`
	Text      string            `json:"text"`
	About     string            `json:"about,omitempty" doc:"The title of the report, description, vote or finding, while the caller may see it."`
	URL       string            `json:"url"`
	Path      string            `json:"-"`
	Seen      bool              `json:"seen"`
	CreatedAt time.Time         `json:"created_at"`
}

// Settings is what a member wants to be told about.
type Settings struct {
	Topics []models.NoticeTopic `json:"topics" doc:"Any of vote, result, reply, consent, review, response, update and check_in. Moderation is always told."`
}

// List is the actor's notifications, newest first.
func (s *Service) List(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Notification], error) {
	if !actor.SignedIn() {
		return models.Page[Notification]{}, models.Unauthenticated()
	}
	order := database.Order[models.Notification]{
		Table: "notifications", Key: func(n models.Notification) (time.Time, models.ID) { return n.CreatedAt, n.ID },
	}
	tx := s.DB.Read(ctx)
	return database.List(tx.Where("member_id = ?", actor.ID), order, paging, func(rows []models.Notification) ([]Notification, error) {
		return s.Views(tx, actor, rows)
	})
}

// Unseen selects what a member has not seen, newest first.
func Unseen(tx *database.Tx, member models.ID) *gorm.DB {
	return tx.Where("member_id = ? AND NOT seen", member).Order("created_at DESC, id DESC")
}

// Views gives the actor's own notifications their words.
func (s *Service) Views(tx *database.Tx, actor models.Actor, rows []models.Notification) ([]Notification, error) {
	titles, err := s.Titles.Of(tx, actor, lists.Map(rows, func(n models.Notification) string { return n.Path }))
	return lists.Map(rows, func(n models.Notification) Notification {
		return Notification{
			ID: n.ID, Kind: n.Kind, Text: i18n.E(tx.Context(), "notice", n.Kind), About: titles[n.Path],
			URL: s.Site.URL(n.Path), Path: n.Path, Seen: n.Seen, CreatedAt: n.CreatedAt,
		}
	}), err
}

// MarkSeen marks the given notifications of the actor's, or all of them if none is given.
func (s *Service) MarkSeen(ctx context.Context, actor models.Actor, ids ...models.ID) error {
	if !actor.SignedIn() {
		return models.Unauthenticated()
	}
	return s.DB.Write(database.KeyedBy(ctx, actor.ID), func(tx *database.Tx) error {
		unseen := tx.Model(&models.Notification{}).Where("member_id = ? AND NOT seen", actor.ID)
		if len(ids) > 0 {
			unseen = unseen.Where("id IN ?", ids)
		}
		return unseen.Update("seen", true).Error
	})
}

// Settings is the actor's choice of topics.
func (s *Service) Settings(ctx context.Context, actor models.Actor) (Settings, error) {
	if !actor.SignedIn() {
		return Settings{}, models.Unauthenticated()
	}
	muted, err := database.Column[models.NoticeTopic](s.DB.Read(ctx).Model(&models.MutedTopic{}).Where("member_id = ?", actor.ID), "topic")
	return Settings{Topics: otherTopics(muted)}, err
}

// Choose replaces the actor's choice of topics.
func (s *Service) Choose(ctx context.Context, actor models.Actor, settings Settings) (Settings, error) {
	if !actor.SignedIn() {
		return Settings{}, models.Unauthenticated()
	}
	var problems models.Problems
	for _, topic := range settings.Topics {
		if models.OneOf(&problems, "topics", topic, models.OptionalTopics()); problems.Err() != nil {
			return Settings{}, problems.Err()
		}
	}
	muted := otherTopics(settings.Topics)
	return Settings{Topics: otherTopics(muted)}, s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := tx.Where("member_id = ?", actor.ID).Delete(&models.MutedTopic{}).Error; err != nil {
			return err
		}
		return database.CreateAll(tx, lists.Map(muted, func(topic models.NoticeTopic) models.MutedTopic {
			return models.MutedTopic{MemberID: actor.ID, Topic: topic}
		}))
	})
}

// Prune removes old notifications, which would otherwise be a lasting record of who took part in what.
func (s *Service) Prune(ctx context.Context) error {
	_, err := s.DB.DeleteAll(ctx, "notifications", 500, "created_at < ?", s.DB.Now().Add(-keptFor))
	return err
}

func otherTopics(topics []models.NoticeTopic) []models.NoticeTopic {
	return slices.DeleteFunc(models.OptionalTopics(), func(topic models.NoticeTopic) bool { return slices.Contains(topics, topic) })
}
