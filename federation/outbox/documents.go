package outbox

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"gorm.io/gorm"

	"auditorium/federation/replies"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// inlineFindings is how many the outbox itself holds. More are on its pages.
	inlineFindings = 10
	// featuredFindings is how many pinned posts Mastodon shows.
	featuredFindings = 5
)

// Page is a request for one page of a collection. Nil asks for the collection itself.
type Page = *models.Cursor

// Post is a post's Note, or its Tombstone.
func (s *Service) Post(ctx context.Context, id models.ID) (vocab.Object, error) {
	post, err := s.render(ctx, id)
	if err != nil || post.WithdrawnAt != nil {
		return vocab.Tombstone(s.IRI(id)), err
	}
	return post.note, nil
}

// PostOf is the id of the post by which other servers know, or last knew, a local finding.
func (s *Service) PostOf(ctx context.Context, finding models.ID) (models.ID, error) {
	latest := func() (models.Post, error) {
		return database.One[models.Post](s.DB.Read(ctx).Where("finding_id = ? AND dissent_id IS NULL", finding).Order("created_at DESC"))
	}
	post, err := latest()
	if err = models.IfNotFound(err, nil); err != nil {
		return "", err
	}
	post.FindingID = finding
	if t, err := s.recentThread(ctx, post); err != nil || t.finding.ID != "" {
		return t.posts[""].ID, err
	}
	post, err = latest()
	return post.ID, err
}

// findingPost is find for the documents that only a finding's own post has. They are gone when it is.
func (s *Service) findingPost(ctx context.Context, id models.ID, path string, document func(iri string, t thread) (vocab.Object, error)) (vocab.Object, error) {
	post, t, err := s.find(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case post.DissentID != "":
		return nil, models.NotFound()
	case post.WithdrawnAt != nil:
		return vocab.Tombstone(s.IRI(id) + path), nil
	}
	return document(s.IRI(id)+path, t)
}

// Boost is the group's Announce of a finding.
func (s *Service) Boost(ctx context.Context, id models.ID) (vocab.Object, error) {
	return s.findingPost(ctx, id, "/boost", func(_ string, t thread) (vocab.Object, error) {
		post := t.posts[""]
		post.ID = id
		return s.boost(post), nil
	})
}

// Replies lists the ids of a finding's dissents, and then of the outside replies that are shown.
func (s *Service) Replies(ctx context.Context, id models.ID, page Page) (vocab.Object, error) {
	return s.findingPost(ctx, id, "/replies", func(iri string, t thread) (vocab.Object, error) {
		if page != nil && *page == dissentPage {
			return s.embeddedReplies(iri, t).First, nil
		}
		return s.conversation(ctx, iri, t, nil, page)
	})
}

// dissentPage names the page of replies that a finding's Note holds.
const dissentPage models.Cursor = "dissent"

// embeddedReplies lists the first dissents, and leads on to the whole thread. It is unordered, as snac reads no other.
func (s *Service) embeddedReplies(iri string, t thread) *vocab.Collection {
	dissents := t.content.Dissents
	return &vocab.Collection{ID: iri, Type: vocab.Unordered, Total: len(dissents), First: &vocab.Collection{
		ID: pageIRI(iri, dissentPage), Type: vocab.UnorderedPage, PartOf: iri, Total: len(dissents), Next: pageIRI(iri, ""),
		Items: lists.Map(dissents[:min(len(dissents), models.MaxPageSize)], func(d vocab.Dissent) vocab.Object { return vocab.Link(s.IRI(t.posts[d.ID].ID)) }),
	}}
}

// IsAlias reports whether a post was posted afresh, and so is gone for all but Auditoriums.
func (s *Service) IsAlias(ctx context.Context, id models.ID) (bool, error) {
	return database.Exists(s.DB.Read(ctx).Model(&models.Post{}).Where("alias_id = ?", id))
}

// Context is Replies with the finding itself at its head (FEP-7888).
func (s *Service) Context(ctx context.Context, id models.ID, page Page) (vocab.Object, error) {
	return s.findingPost(ctx, id, "/context", func(iri string, t thread) (vocab.Object, error) {
		return s.conversation(ctx, iri, t, []vocab.Object{vocab.Link(s.IRI(id))}, page)
	})
}

func (s *Service) conversation(ctx context.Context, iri string, t thread, own []vocab.Object, page Page) (vocab.Object, error) {
	for _, dissent := range t.finding.Dissents {
		own = append(own, vocab.Link(s.IRI(t.posts[dissent.ID].ID)))
	}
	outside := func() *gorm.DB { return replies.Shown(s.DB.Read(ctx)).Where("finding_id = ?", t.finding.ID) }
	total, err := database.Count(outside())
	if err != nil {
		return nil, err
	}
	listed, err := database.List(outside(), replies.OldestFirst(), paging(page),
		database.Each(func(r models.OutsideReply) vocab.Object { return vocab.Link(r.IRI) }))
	if paging(page).After == "" {
		listed.Items = append(own, listed.Items...)
	}
	result := pageOf(iri, len(own)+total, page, listed)
	if page == nil {
		// Mastodon reads the first page only if it is embedded.
		return &vocab.Collection{ID: iri, Type: vocab.Ordered, Total: result.Total, First: result}, err
	}
	return result, err
}

// Outbox is the findings, newest first: the community's announcements of them, or the publisher's Creates. Its pages name
// every one. The collection itself holds the latest in full, because Lemmy reads no pages. Auditoriums are given aliases.
func (s *Service) Outbox(ctx context.Context, actor models.LocalActor, page Page, forAuditorium bool) (vocab.Object, error) {
	tx, iri := s.DB.Read(ctx), s.Local.Outbox(actor)
	total, err := database.Count(standing(tx))
	if err != nil {
		return nil, err
	}
	known := func(post models.Post) models.Post {
		if forAuditorium {
			post.ID = cmp.Or(post.AliasID, post.ID)
		}
		return post
	}
	if page != nil {
		listed, err := database.List(standing(tx), newestFirst(), paging(page), database.Each(func(post models.Post) vocab.Object {
			if post = known(post); actor == models.CommunityActor {
				return s.boost(post)
			}
			create := s.activity(rendered{Post: post}, bareCreate, post.ID)
			create.Object, create.Published = vocab.Link(s.IRI(post.ID)), post.CreatedAt
			return create
		}))
		return pageOf(iri, total, page, listed), err
	}
	posts, err := latest(standing(tx), inlineFindings)
	if err != nil {
		return nil, err
	}
	form := bareCreate
	if actor == models.CommunityActor {
		form = wrappedCreate
	}
	items, err := s.inFull(ctx, lists.Map(posts, known), form)
	return &vocab.Collection{ID: iri, Type: vocab.Ordered, Total: total, Items: items, First: vocab.Link(pageIRI(iri, ""))}, err
}

// Featured is the publisher's pinned posts: the latest findings. They are all that most servers fetch to fill a profile.
func (s *Service) Featured(ctx context.Context) (vocab.Object, error) {
	posts, err := latest(standing(s.DB.Read(ctx)), featuredFindings)
	return &vocab.Collection{
		ID: s.Local.IRI(models.PublisherActor) + "/featured", Type: vocab.Ordered, Total: len(posts),
		Items: lists.Map(posts, func(p models.Post) vocab.Object { return vocab.Link(s.IRI(p.ID)) }),
	}, err
}

func newestFirst() database.Order[models.Post] {
	return database.Order[models.Post]{Table: "posts", Key: func(p models.Post) (time.Time, models.ID) { return p.CreatedAt, p.ID }}
}

func latest(posts *gorm.DB, count int) ([]models.Post, error) {
	return database.All[models.Post](posts.Order("created_at DESC, id DESC").Limit(count))
}

// Count is how many findings stand.
func (s *Service) Count(ctx context.Context) (int, error) {
	return database.Count(standing(s.DB.Read(ctx)))
}

func standing(tx *database.Tx) *gorm.DB {
	return tx.Model(&models.Post{}).Where("dissent_id IS NULL AND withdrawn_at IS NULL AND finding_id IN (?)", policies.Findings(tx).Select("findings.id"))
}

// inFull leaves out the findings' structure, which would not fit, and which Lemmy does not read.
// It ends early where the findings are so large that the reader would give up.
func (s *Service) inFull(ctx context.Context, posts []models.Post, form models.DeliveryKind) ([]vocab.Object, error) {
	atOnce, err := findings.NextBatch(s.DB.Read(ctx), lists.Map(posts, func(p models.Post) models.ID { return p.FindingID }))
	if err != nil {
		return nil, err
	}
	var items []vocab.Object
	for _, listed := range posts[:len(atOnce)] {
		post, err := s.render(ctx, listed.ID)
		if err != nil {
			return nil, err
		}
		if post.WithdrawnAt == nil {
			note := *post.note
			note.Finding, post.note = nil, &note
			items = append(items, s.activity(post, form, post.ID))
		}
	}
	return items, nil
}

func paging(page Page) models.Paging {
	if page == nil {
		return models.Paging{Limit: models.MaxPageSize}
	}
	return models.Paging{After: *page, Limit: models.MaxPageSize}
}

func pageOf(collection string, total int, page Page, listed models.Page[vocab.Object]) *vocab.Collection {
	result := &vocab.Collection{ID: pageIRI(collection, paging(page).After), Type: vocab.OrderedPage, PartOf: collection, Total: total, Items: listed.Items}
	if listed.Next != "" {
		result.Next = pageIRI(collection, listed.Next)
	}
	return result
}

// FirstPage is the value of ?page= that names a collection's first page. Any other is a cursor.
const FirstPage = "first"

func pageIRI(collection string, after models.Cursor) string {
	if after == "" {
		after = FirstPage
	}
	return collection + "?page=" + url.QueryEscape(string(after))
}
