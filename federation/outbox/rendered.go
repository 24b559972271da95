package outbox

import (
	"context"
	"hash/crc32"
	"time"

	"github.com/hashicorp/golang-lru/v2"

	"auditorium/federation/actors"
	"auditorium/federation/delivery"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/models"
)

// threadLife is long enough for a large finding's posts and parts to share one composition of it.
const threadLife = 10 * time.Second

// New returns a service that has rendered nothing yet.
func New(local *actors.Local, published *findings.Service, queue *delivery.Queue) *Service {
	recent, _ := lru.New[moment, rendered](32) // It fails only for a size below one.
	threads, _ := lru.New[moment, thread](4)
	return &Service{DB: local.DB, Local: local, Findings: published, Queue: queue, recent: recent, threads: threads}
}

// rendered is a post with its Note, which is shared and must not be changed. One that no longer stands has none.
type rendered struct {
	models.Post
	note *vocab.Note
}

// moment is for how long what was composed of a record can be used again: briefly, and not past any change to what is public.
type moment struct {
	record          models.ID
	version, period int64
}

func (s *Service) moment(ctx context.Context, record models.ID, life time.Duration) (moment, error) {
	version, err := s.DB.PublicVersion(ctx)
	return moment{record: record, version: version, period: s.DB.Now().Truncate(life).Unix()}, err
}

// lock has this process compose a finding once at a time, however many ask for it.
func (s *Service) lock(finding models.ID) (unlock func()) {
	lock := &s.locks[crc32.ChecksumIEEE([]byte(finding))%uint32(len(s.locks))]
	lock.Lock()
	return lock.Unlock
}

// recentThread is the thread of a post that stood a moment ago. It is shared, and must not be changed.
func (s *Service) recentThread(ctx context.Context, post models.Post) (thread, error) {
	now, err := s.moment(ctx, post.FindingID, threadLife)
	if err != nil {
		return thread{}, err
	}
	cached := func() (thread, bool) {
		t, found := s.threads.Get(now)
		return t, found && t.posts[post.DissentID].ID == post.ID && t.posts[post.DissentID].Digest == post.Digest
	}
	if t, found := cached(); found {
		return t, nil
	}
	defer s.lock(post.FindingID)()
	if t, found := cached(); found {
		return t, nil
	}
	t, err := s.current(ctx, post.FindingID)
	if err == nil {
		s.threads.Add(now, t)
		time.AfterFunc(threadLife, func() { s.threads.Remove(now) })
	}
	return t, err
}

// render composes a post once for the thousands of servers that are sent it, or fetch it, at the same time.
func (s *Service) render(ctx context.Context, id models.ID) (rendered, error) {
	now, err := s.moment(ctx, id, time.Second)
	if err != nil {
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
