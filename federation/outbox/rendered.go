package outbox

import (
	"context"

	"github.com/hashicorp/golang-lru/v2"

	"auditorium/federation/actors"
	"auditorium/federation/delivery"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/models"
)

// New returns a service that has rendered nothing yet.
func New(local *actors.Local, published *findings.Service, queue *delivery.Queue) *Service {
	recent, _ := lru.New[moment, rendered](32) // It fails only for a size below one.
	return &Service{DB: local.DB, Local: local, Findings: published, Queue: queue, recent: recent}
}

// rendered is a post with its Note, which is shared and must not be changed. One that no longer stands has none.
type rendered struct {
	models.Post
	note *vocab.Note
}

// moment is for how long a rendering can be used again: a second at most, and not past any change to what is public.
type moment struct {
	post            models.ID
	version, second int64
}

// render composes a post once for the thousands of servers that are sent it, or fetch it, at the same time.
func (s *Service) render(ctx context.Context, id models.ID) (rendered, error) {
	tx := s.DB.Read(ctx)
	now := moment{post: id, second: tx.Now.Unix()}
	if err := tx.Raw("SELECT public_version FROM instance").Row().Scan(&now.version); err != nil {
		return rendered{}, err
	}
	if r, found := s.recent.Get(now); found {
		return r, nil
	}
	post, t, err := s.find(ctx, id)
	if err != nil {
		return rendered{}, err
	}
	r := rendered{Post: post}
	if post.WithdrawnAt == nil {
		r.note = s.note(t, post)
	}
	s.recent.Add(now, r)
	return r, nil
}
