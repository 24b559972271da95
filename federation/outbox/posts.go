// Package outbox tells other servers what the community publishes.
//
// It works from state and not from events: whenever a finding may have changed, what outsiders can see of it now is
// compared with what they were last told, and the difference is sent.
//
// Mastodon and GoToSocial keep and serve every earlier version of a post. So the text of a finding's post, which is edited,
// holds nothing that one member can take back, and a dissent's post is never edited, only deleted.
package outbox

import (
	"context"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"auditorium/audit/descriptions"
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

	recent  *lru.Cache[moment, rendered]
	threads *lru.Cache[moment, thread]
	locks   [64]sync.Mutex
}

// thread is a finding as outsiders may see it now, with the posts by which they know it.
type thread struct {
	// finding and its record are zero if they may not see it.
	finding findings.Finding
	record  models.Finding
	// content is the part of it that leaves the instance.
	content vocab.Content
	// labels are those of the description itself, and not the ones that it inherits from reports.
	labels   models.Labels
	basedOn  *vocab.Source
	language string
	// posts are those that stand, by dissent. The finding's own is under the empty id.
	posts map[models.ID]models.Post
	// replaced is the finding's own earlier posts, the latest first.
	replaced []models.ID
}

// load reads the posts first, so that content is never older than the time at which it is said to have been revised.
func (s *Service) load(tx *database.Tx, finding models.ID) (t thread, err error) {
	t.posts, err = database.Keyed(tx.Where("finding_id = ? AND withdrawn_at IS NULL", finding), func(p models.Post) models.ID { return p.DissentID })
	if err != nil {
		return t, err
	}
	t.record, err = database.One[models.Finding](policies.Findings(tx).Where("findings.id = ? AND findings.remote_iri = ''", finding))
	if err != nil {
		return t, models.IfNotFound(err, nil)
	}
	if t.finding, err = s.Findings.View(tx, t.record); err != nil {
		return t, err
	}
	endTurn := t.finding.TakeTurn(tx.Context())
	t.content, err = vocab.ContentOf(t.finding.Content)
	if endTurn(); err != nil {
		return t, err
	}
	version, err := descriptions.FindVersion(tx, t.record.VersionID)
	if err != nil {
		return t, err
	}
	rules, err := s.Local.Policy.Current(tx)
	if err != nil {
		return t, err
	}
	t.replaced, err = database.Column[models.ID](tx.Model(&models.Post{}).
		Where("finding_id = ? AND dissent_id IS NULL AND withdrawn_at IS NOT NULL", finding).Order("created_at DESC").Limit(vocab.MaxReplaced), "id")
	if err != nil {
		return t, err
	}
	source, err := positions.SourceOf(tx, t.record.DescriptionID, t.finding.Text, t.finding.Instead)
	t.labels, t.language, t.basedOn = version.Labels, rules.About.Language, (*vocab.Source)(source)
	return t, err
}

// RecordInlined records what is in each post from before schema 27, so that its loss can be noticed.
func (s *Service) RecordInlined(ctx context.Context) error {
	unrecorded, err := database.Column[models.ID](s.DB.Read(ctx).Model(&models.Post{}).Where("touches_at_upgrade IS NOT NULL"), "finding_id")
	if err != nil {
		return err
	}
	for _, finding := range unrecorded {
		if err := s.Findings.Refresh(ctx, models.PublicChange{Finding: finding}); err != nil {
			return err
		}
		if err := s.Federate(ctx, models.FederateFinding{Finding: finding}); err != nil {
			return err
		}
	}
	return nil
}

// current is a finding's thread with nothing left untold. Content that reached a peer ahead of its own announcement
// would never be corrected if it were then taken back, so a change that is noticed here is announced here. Call it under lock.
func (s *Service) current(ctx context.Context, finding models.ID) (thread, error) {
	tx := s.DB.Read(ctx)
	t, err := s.load(tx, finding)
	if err != nil {
		return t, err
	}
	if changes, err := t.changes(tx.Now, loss{}); err != nil || len(changes) == 0 {
		return t, err
	}
	if err := s.Findings.Refresh(ctx, models.PublicChange{Finding: finding}); err != nil {
		return t, err
	}
	return s.retell(ctx, finding)
}

// find is a post with its thread, under the id that was asked for. The post's WithdrawnAt is set if it no longer stands.
func (s *Service) find(ctx context.Context, id models.ID) (models.Post, thread, error) {
	tx := s.DB.Read(ctx)
	post, err := actors.FindPost(tx, id)
	if err != nil || post.WithdrawnAt != nil {
		return post, thread{}, err
	}
	t, err := s.recentThread(ctx, post)
	if standing := t.posts[post.DissentID]; standing.ID == id || standing.AliasID == id {
		standing.ID = id
		return standing, t, err
	}
	post.ID, post.WithdrawnAt = id, &tx.Now
	return post, thread{}, err
}
