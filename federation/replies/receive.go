// Package replies keeps what people on other servers answer to the community's findings, and carries practitioners' responses.
//
// Only public replies are kept. A direct or followers-only message is dropped on arrival, so it cannot be shown.
package replies

import (
	"context"
	"slices"
	"sync"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

// maxAncestors bounds the fetches that one reply can cause.
const maxAncestors = 3

// Service receives, lists and moderates outside replies.
type Service struct {
	DB        *database.DB
	Jobs      *jobs.Queue
	Policy    *policies.Policy
	Local     *actors.Local
	Client    *actors.Client
	Directory *actors.Directory
	Responses *responses.Service

	lines [lineCount]line
	// rewriting is the line for edits and for threads of several servers, which need an exclusive write.
	rewriting sync.Mutex
}

// Receive stores a reply or an edit of one. The caller has checked that it comes from its author.
func (s *Service) Receive(ctx context.Context, note *vocab.Note, isEdit bool) error {
	if !isEdit && !isShowable(note) {
		return nil
	}
	ancestors, err := s.missingAncestors(ctx, note)
	if err != nil {
		return err
	}
	last := clean(note)
	if last.isEdit = isEdit; !isEdit && len(ancestors) == 0 {
		return s.storeNew(ctx, last)
	}
	slices.Reverse(ancestors)
	arrivals := append(lists.Map(ancestors, clean), last)
	s.rewriting.Lock()
	defer s.rewriting.Unlock()
	return s.DB.Write(ctx, func(tx *database.Tx) error { return s.store(tx, arrivals...) })
}

// arrival is a note with its words made safe, which is too slow to do while other writers wait.
type arrival struct {
	*vocab.Note
	html, warning string
	isEdit        bool
}

func clean(note *vocab.Note) arrival {
	content := note.Content
	switch {
	case content == "": // On lotide a post may be no more than its title.
		content = markup.Paragraphs(note.Name)
	case note.Markdown:
		content = markup.Markdown(content)
	}
	return arrival{Note: note, html: markup.Sanitize(content), warning: markup.Excerpt(markup.PlainText(note.Warning), models.MaxTitle)}
}

// isShowable needs no test for a vote in a poll, which is never public.
func isShowable(note *vocab.Note) bool {
	return note.IsPublic() && note.InReplyTo != ""
}

// missingAncestors fetches the replies between a note that addresses us and the thread, for when it has overtaken them.
func (s *Service) missingAncestors(ctx context.Context, note *vocab.Note) ([]*vocab.Note, error) {
	if !slices.ContainsFunc(slices.Concat(note.To, note.Cc), s.Local.Owns) {
		return nil, nil
	}
	var ancestors []*vocab.Note
	for len(ancestors) < maxAncestors && isShowable(note) && !s.Local.Owns(note.InReplyTo) {
		if _, err := s.place(s.DB.Read(ctx), note); !models.IsKind(err, models.KindNotFound) {
			return ancestors, err
		}
		parent, found := s.fetchParent(ctx, note)
		if !found {
			break
		}
		ancestors, note = append(ancestors, parent), parent
	}
	return ancestors, nil
}

// fetchParent gives no error: a third server's trouble must not make the sender try again, with all its other deliveries waiting.
func (s *Service) fetchParent(ctx context.Context, note *vocab.Note) (parent *vocab.Note, found bool) {
	parent, err := actors.GetAs[*vocab.Note](ctx, s.Client, note.InReplyTo)
	if err != nil || !vocab.SameOrigin(parent.AttributedTo, parent.ID) {
		return nil, false
	}
	_, err = s.Directory.Resolve(ctx, parent.AttributedTo)
	return parent, err == nil
}

// place is a new reply in the thread that the note answers, or models.NotFound.
func (s *Service) place(tx *database.Tx, note *vocab.Note) (models.OutsideReply, error) {
	reply := models.OutsideReply{ID: models.NewID(), IRI: note.ID, Actor: note.AttributedTo, Moderation: models.ModerationVisible}
	reply.InGroup = s.Local.Owns(note.Audience)
	if s.Local.Owns(note.InReplyTo) {
		post, err := s.Local.Post(tx, note.InReplyTo)
		if reply.FindingID = post.FindingID; post.WithdrawnAt != nil {
			err = models.NotFound()
		}
		return reply, err
	}
	parent, err := database.One[models.OutsideReply](tx.Where("iri = ?", note.InReplyTo))
	reply.FindingID, reply.ParentID = parent.FindingID, parent.ID
	return reply, err
}
