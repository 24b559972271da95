package subscriptions

import (
	"cmp"
	"context"
	"slices"
	"time"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/markup"
	"auditorium/models"
)

// Receiver keeps received findings in step with their origins.
type Receiver struct {
	Jobs      *jobs.Queue
	DB        *database.DB
	Client    *actors.Client
	Directory *actors.Directory
	Findings  *findings.Service
	Responses *responses.Service
	Images    *ImageCopier
}

// storedFinding is what is stored about a received finding. It is zero for one that has not arrived.
type storedFinding struct {
	models.RemotePost
	Community string
	Withdrawn bool
}

func findStored(tx *database.Tx, iri string) (storedFinding, error) {
	row, err := findings.FindReceived(tx, iri)
	if err != nil {
		return storedFinding{}, models.IfNotFound(err, nil)
	}
	post, err := database.One[models.RemotePost](tx.Where("finding_id = ?", row.ID))
	return storedFinding{RemotePost: post, Community: row.RemoteActor, Withdrawn: row.WithdrawnAt != nil}, err
}

// has reports whether there is nothing to learn from a revision of the given time.
func (k storedFinding) has(revised time.Time) bool {
	return k.Withdrawn || k.FindingID != "" && !revised.After(k.RevisedAt)
}

// ReceiveAnnounce acts on what a subscribed community announces. The post inside has another owner than the sender,
// so it serves only as a hint: what is stored is what its server answers when asked.
func (s *Receiver) ReceiveAnnounce(ctx context.Context, from models.RemoteActor, announce *vocab.Activity) error {
	tx := s.DB.Read(ctx)
	subscribed, err := database.Exists(tx.Model(&models.Subscription{}).Where("actor = ? AND state <> ?", from.IRI, models.FollowEnded))
	if err != nil || !subscribed {
		return err
	}
	return s.heed(ctx, from, mentionIn(announce))
}

// mention is what an activity or an outbox says about a post.
type mention struct {
	iri     string
	revised time.Time
	deleted bool
}

// mentionIn is zero for what cannot be about a finding.
func mentionIn(object vocab.Object) mention {
	switch object := object.(type) {
	case *vocab.Note:
		if object.InReplyTo == "" {
			return mention{iri: object.ID, revised: object.Revised()}
		}
	case vocab.Link:
		return mention{iri: object.IRI()}
	case *vocab.Activity:
		switch object.Type {
		case vocab.Delete:
			return mention{iri: object.Object.IRI(), deleted: true}
		case vocab.Announce, vocab.Create, vocab.Update:
			inner := mentionIn(object.Object)
			inner.revised = cmp.Or(inner.revised, object.Updated)
			return inner
		default:
		}
	}
	return mention{}
}

// heed fetches a post of the community's own server, unless the mention shows that nothing would come of it.
func (s *Receiver) heed(ctx context.Context, community models.RemoteActor, m mention) error {
	if !vocab.SameOrigin(m.iri, community.IRI) {
		return nil
	}
	stored, err := findStored(s.DB.Read(ctx), m.iri)
	if err != nil || stored.Withdrawn || !m.deleted && !stored.Stripped && stored.has(m.revised) || m.deleted && stored.FindingID == "" {
		return err
	}
	note, err := actors.GetAs[*vocab.Note](ctx, s.Client, m.iri)
	switch {
	case actors.Gone(err):
		return s.DB.Write(ctx, func(tx *database.Tx) error { return s.forget(tx, m.iri) })
	case err == nil && isFindingOf(note, community.IRI):
		_, err = s.Directory.Resolve(ctx, note.AttributedTo)
		if err == nil {
			return s.DB.Write(ctx, func(tx *database.Tx) error { return s.store(tx, community, note, true) })
		}
	case stored.FindingID != "" && (err == nil || actors.Final(err)):
		return s.DB.Write(ctx, func(tx *database.Tx) error { return s.strip(tx, stored.FindingID) })
	}
	return actors.UnlessFinal(err)
}

// forget goes by the id, since the finding may have been restored under another while this one was fetched.
func (s *Receiver) forget(tx *database.Tx, iri string) error {
	row, err := findings.FindReceived(tx, iri)
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	return s.Findings.Forget(tx, row.ID)
}

// strip takes members' words out of a finding whose origin will not say how it stands, since a withdrawal would go unheard.
func (s *Receiver) strip(tx *database.Tx, finding models.ID) error {
	err := tx.Model(&models.RemotePost{}).Where("finding_id = ?", finding).Updates(map[string]any{"stripped": true, "abridged": false}).Error
	if err != nil {
		return err
	}
	if err := s.Findings.DropConsented(tx, finding); err != nil {
		return err
	}
	return s.Images.record(tx, finding, nil)
}

func isFindingOf(note *vocab.Note, community string) bool {
	return note.Finding != nil && note.IsPublic() && note.InReplyTo == "" && note.Audience == community &&
		vocab.SameOrigin(note.ID, community) && vocab.SameOrigin(note.AttributedTo, community)
}

// ReceiveNote takes an edit that comes from a finding's author. A finding can first arrive only through its community.
func (s *Receiver) ReceiveNote(tx *database.Tx, note *vocab.Note) error {
	stored, err := findStored(tx, note.ID)
	if err != nil || stored.FindingID == "" || !isFindingOf(note, stored.Community) {
		return err
	}
	community, err := actors.Known(tx, stored.Community)
	if err != nil {
		return err
	}
	return s.store(tx, community, note, false)
}

// store keeps the note unless it is no newer than what is stored, or has been deleted, or has changed hands.
// One that was fetched is known to be current, and so also mends a stripped finding of the same revision.
func (s *Receiver) store(tx *database.Tx, community models.RemoteActor, note *vocab.Note, fetched bool) error {
	stored, err := findStored(tx, note.ID)
	mends := fetched && stored.Stripped && !stored.Withdrawn && note.Revised().Equal(stored.RevisedAt)
	if err != nil || stored.has(note.Revised()) && !mends || stored.FindingID != "" && (stored.Owner != note.AttributedTo || stored.Community != community.IRI) {
		return err
	}
	if deleted, err := actors.Retired(tx, note.AttributedTo, note.ID); err != nil || deleted {
		return err
	}
	content, err := note.Finding.Received()
	if err != nil {
		return err
	}
	earlier, err := predecessor(tx, community, note)
	if err != nil {
		return err
	}
	post := models.RemotePost{Owner: note.AttributedTo, RevisedAt: note.Revised(), Abridged: note.Finding.Abridged, BasedOn: (*models.Source)(note.Finding.BasedOn)}
	content.Incomplete = post.Abridged
	taken := takePictures(content, note.ID)
	post.FindingID, err = s.Findings.Receive(tx, findings.Arrival{
		IRI: note.ID, Actor: community.IRI, Content: content, PublishedAt: note.Published, Replaces: earlier,
		Origin: findings.Origin{Name: cmp.Or(markup.Excerpt(note.Finding.Community, models.MaxTitle), community.Name), Handle: community.Handle, URL: note.Page()},
	})
	if models.IsKind(err, models.KindInvalid) {
		return s.storeUnreadable(tx, stored, note.Revised())
	} else if err != nil {
		return err
	}
	return s.afterStoring(tx, post, content, taken)
}

func (s *Receiver) storeUnreadable(tx *database.Tx, stored storedFinding, revised time.Time) error {
	if stored.FindingID == "" {
		return nil
	}
	if err := tx.Model(&stored.RemotePost).Update("revised_at", revised).Error; err != nil {
		return err
	}
	return s.strip(tx, stored.FindingID)
}

func (s *Receiver) afterStoring(tx *database.Tx, post models.RemotePost, content findings.Content, pictures []models.RemotePicture) error {
	if err := tx.Save(&post).Error; err != nil {
		return err
	}
	if post.Abridged {
		if err := s.Jobs.Enqueue(tx, models.CompleteFinding{Finding: post.FindingID, Revision: post.RevisedAt}); err != nil {
			return err
		}
	}
	if err := s.Responses.Reconcile(tx, post.FindingID, content); err != nil {
		return err
	}
	return s.Images.record(tx, post.FindingID, pictures)
}

// predecessor is the record that the same author and community gave the finding under an id that the note replaces, if any.
// Those ids are retired, so that a late delivery cannot make a second finding of them.
func predecessor(tx *database.Tx, community models.RemoteActor, note *vocab.Note) (models.Finding, error) {
	replaced := slices.DeleteFunc(slices.Clone(note.Finding.Replaces), func(iri string) bool { return iri == note.ID })
	if len(replaced) == 0 {
		return models.Finding{}, nil
	}
	for _, iri := range replaced {
		if err := actors.Retire(tx, note.AttributedTo, iri, actors.RememberFor); err != nil {
			return models.Finding{}, err
		}
	}
	row, err := database.One[models.Finding](tx.Where("remote_iri IN ? AND remote_actor = ?", replaced, community.IRI).
		Where("id IN (SELECT finding_id FROM remote_posts WHERE owner = ?)", note.AttributedTo).Order("created_at DESC"))
	return row, models.IfNotFound(err, nil)
}

// ReceiveDelete withdraws the finding with the given id if the actor is its stored owner or its community.
// Given the actor's own id, it withdraws all of theirs.
func (s *Receiver) ReceiveDelete(tx *database.Tx, actor, iri string) error {
	query := tx.Model(&models.Finding{}).Joins("JOIN remote_posts ON finding_id = findings.id").Where("? IN (owner, remote_actor)", actor)
	if iri != actor {
		query = query.Where("remote_iri = ?", iri)
	}
	ids, err := database.Column[models.ID](query, "findings.id")
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := s.Findings.Forget(tx, id); err != nil {
			return err
		}
	}
	return nil
}
