// Package outbox tells other servers what the community publishes.
//
// It works from state and not from events: whenever a finding may have changed, what outsiders can see of it now is
// compared with what they were last told, and the difference is sent.
package outbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/golang-lru/v2"

	"auditorium/federation/actors"
	"auditorium/federation/delivery"
	"auditorium/federation/positions"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Service keeps posts in step with findings, and composes what is sent about them.
type Service struct {
	DB       *database.DB
	Local    *actors.Local
	Findings *findings.Service
	Queue    *delivery.Queue

	recent *lru.Cache[moment, rendered]
}

// thread is a finding as outsiders may see it now, with the posts by which they know it.
type thread struct {
	// finding is zero if they may not see it.
	finding findings.Finding
	// content is the part of it that leaves the instance.
	content vocab.Content
	basedOn *vocab.Source
	// posts are those that stand, by dissent. The finding's own is under the empty id.
	posts map[models.ID]models.Post
}

// load reads the posts first, so that content is never older than the time at which it is said to have been revised.
func (s *Service) load(tx *database.Tx, finding models.ID) (t thread, err error) {
	t.posts, err = database.Keyed(tx.Where("finding_id = ? AND withdrawn_at IS NULL", finding), func(p models.Post) models.ID { return p.DissentID })
	if err != nil {
		return t, err
	}
	row, err := database.One[models.Finding](policies.Findings(tx).Where("findings.id = ? AND findings.remote_iri = ''", finding))
	if err != nil {
		return t, models.IfNotFound(err, nil)
	}
	if t.finding, err = database.Only(s.Findings.Views(tx, []models.Finding{row})); err != nil {
		return t, err
	}
	if t.content, err = vocab.ContentOf(t.finding.Content); err != nil {
		return t, err
	}
	source, err := positions.SourceOf(tx, row.DescriptionID, t.finding.Text, t.finding.Instead)
	t.basedOn = (*vocab.Source)(source)
	return t, err
}

type change struct {
	post  models.Post
	event models.FindingEvent
}

// changes is what outsiders have yet to be told, in the order in which to tell them.
func (t thread) changes(now time.Time) ([]change, error) {
	var changes []change
	standing := map[models.ID]bool{}
	compare := func(dissent models.ID, content ...any) error {
		encoded, err := json.Marshal(content)
		sum := sha256.Sum256(encoded)
		digest, second := hex.EncodeToString(sum[:]), now.Truncate(time.Second)
		standing[dissent] = true
		if post, known := t.posts[dissent]; !known {
			post = models.Post{ID: models.NewID(), FindingID: t.finding.ID, DissentID: dissent, Digest: digest, CreatedAt: now, RevisedAt: second}
			changes = append(changes, change{post, models.FindingPublished})
		} else if post.Digest != digest {
			post.Digest, post.RevisedAt = digest, post.RevisedAt.Add(max(second.Sub(post.RevisedAt), time.Second))
			changes = append(changes, change{post, models.FindingUpdated})
		}
		return err
	}
	if t.finding.ID != "" {
		if err := compare("", t.finding.Origin, t.content, t.basedOn); err != nil {
			return nil, err
		}
	}
	for _, dissent := range t.content.Dissents {
		if err := compare(dissent.ID, dissent); err != nil {
			return nil, err
		}
	}
	var withdrawals []change
	for dissent, post := range t.posts {
		if !standing[dissent] {
			post.WithdrawnAt = &now
			withdrawals = append(withdrawals, change{post, models.FindingWithdrawn})
		}
	}
	// The finding's own goes last, as a peer may not take a deletion in a thread that is gone.
	slices.SortFunc(withdrawals, func(a, b change) int { return strings.Compare(string(b.post.DissentID), string(a.post.DissentID)) })
	return append(withdrawals, changes...), nil
}

// Federate does the job that governance enqueues for each change to a finding.
func (s *Service) Federate(ctx context.Context, job models.FederateFinding) error {
	_, err := s.sync(ctx, job.Finding)
	return err
}

func (s *Service) sync(ctx context.Context, finding models.ID) (thread, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (thread, error) {
		t, err := s.load(tx, finding)
		if err != nil {
			return t, err
		}
		changes, err := t.changes(tx.Now)
		if err != nil {
			return t, err
		}
		for _, c := range changes {
			if err := tx.Save(&c.post).Error; err != nil {
				return t, err
			}
			t.posts[c.post.DissentID] = c.post
			if c.event == models.FindingWithdrawn {
				delete(t.posts, c.post.DissentID)
			}
		}
		return t, s.announce(tx, finding, changes)
	})
}

// current is a finding's thread with nothing left untold. Content that reached a peer ahead of its own announcement
// would never be corrected if it were then taken back, so a change that is noticed here is announced here.
func (s *Service) current(ctx context.Context, finding models.ID) (thread, error) {
	tx := s.DB.Read(ctx)
	t, err := s.load(tx, finding)
	if err != nil {
		return t, err
	}
	if changes, err := t.changes(tx.Now); err != nil || len(changes) == 0 {
		return t, err
	}
	row, err := database.One[models.Finding](tx.Where("id = ?", finding))
	if err != nil {
		return t, err
	}
	if err := s.Findings.Refresh(ctx, models.PublicChange{Description: row.DescriptionID}); err != nil {
		return t, err
	}
	return s.sync(ctx, finding)
}

// find is a post with its thread. The post's WithdrawnAt is set if it no longer stands.
func (s *Service) find(ctx context.Context, id models.ID) (models.Post, thread, error) {
	tx := s.DB.Read(ctx)
	post, err := database.One[models.Post](tx.Where("id = ?", id))
	if err != nil || post.WithdrawnAt != nil {
		return post, thread{}, err
	}
	t, err := s.current(ctx, post.FindingID)
	if standing := t.posts[post.DissentID]; standing.ID == id {
		return standing, t, err
	}
	post.WithdrawnAt = &tx.Now
	return post, thread{}, err
}
