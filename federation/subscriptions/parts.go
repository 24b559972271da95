package subscriptions

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

// What one finding can make a subscriber hold. Past either limit it stays incomplete, and says so.
const (
	maxListBytes     = 32 << 20
	maxEvidenceBytes = 1 << 30
)

var (
	errTooLarge = fmt.Errorf("%w: the finding is larger than this server keeps", actors.ErrUntrusted)
	// errSuperseded ends the reading of a revision that is no longer the latest. The newer one has a job of its own.
	errSuperseded = errors.New("the finding has changed")
)

// Complete reads the rest of a finding whose Note was abridged. Evidence never changes, so what is already held is not fetched again.
func (s *Receiver) Complete(ctx context.Context, job models.CompleteFinding) error {
	tx := s.DB.Read(ctx)
	post, err := database.One[models.RemotePost](tx.Where("finding_id = ? AND abridged", job.Finding))
	if err != nil || !post.RevisedAt.Equal(job.Revision) {
		return models.IfNotFound(err, nil)
	}
	row, err := database.One[models.Finding](tx.Where("id = ? AND withdrawn_at IS NULL AND moderation <> ?", job.Finding, models.ModerationPurged))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	reading := completion{Receiver: s, post: post, row: row}
	sent, err := reading.readLists(ctx)
	if err != nil && !errors.Is(err, errSuperseded) {
		// Evidence that the origin does not confirm may be what was withdrawn.
		err = errors.Join(actors.UnlessFinal(err), reading.write(ctx, func(tx *database.Tx) error { return findings.KeepOnlyEvidence(tx, row.ID) }))
	} else if err == nil {
		if err = reading.readEvidence(ctx, sent.Reports); err == nil {
			err = reading.write(ctx, func(tx *database.Tx) error { return reading.store(tx, sent) })
		}
	}
	if errors.Is(err, errSuperseded) || models.IsKind(err, models.KindInvalid) {
		return nil
	}
	return actors.UnlessFinal(err)
}

// CompleteAbridged is the sweep that tries again for each finding that is still incomplete, as its origin may have been upgraded.
func (s *Receiver) CompleteAbridged(ctx context.Context) error {
	tx := s.DB.Read(ctx)
	posts, err := database.All[models.RemotePost](tx.Where("abridged AND finding_id IN (?)", policies.Findings(tx).Select("findings.id")))
	for i := 0; err == nil && i < len(posts); i++ {
		job := models.CompleteFinding{Finding: posts[i].FindingID, Revision: posts[i].RevisedAt}
		err = s.DB.Write(ctx, func(tx *database.Tx) error { return s.Jobs.Enqueue(tx, job) })
	}
	return err
}

// completion is the reading of one revision of one finding.
type completion struct {
	*Receiver
	post models.RemotePost
	row  models.Finding
	// listBytes counts what will be stored in the finding's own document.
	listBytes int
}

// write makes a change only while the revision that is being read is the one that is stored.
func (c *completion) write(ctx context.Context, change func(*database.Tx) error) error {
	return c.DB.Write(ctx, func(tx *database.Tx) error {
		stored, err := findStored(tx, c.row.RemoteIRI)
		if err != nil {
			return err
		}
		if stored.Withdrawn || !stored.Abridged || !stored.RevisedAt.Equal(c.post.RevisedAt) {
			return errSuperseded
		}
		return change(tx)
	})
}

func fetchPart[T vocab.Parts | vocab.EvidenceBatch](ctx context.Context, c *completion, path string, query url.Values) (part T, bytes int, err error) {
	body, err := c.Images.Client.Download(ctx, c.row.RemoteIRI+path+"?"+query.Encode())
	if err != nil {
		return part, 0, err
	}
	if part, err = vocab.DecodePart[T](body); err != nil {
		err = fmt.Errorf("%w: %w", actors.ErrUntrusted, err)
	}
	return part, len(body), err
}

func (c *completion) readLists(ctx context.Context) (sent vocab.Content, _ error) {
	for after := 0; ; {
		page, bytes, err := fetchPart[vocab.Parts](ctx, c, vocab.PartsPath, url.Values{"after": {strconv.Itoa(after)}})
		// However short a page is, it counts for something, so that they cannot go on for ever.
		switch c.listBytes += max(bytes, maxListBytes/maxPages); {
		case err != nil:
			return sent, err
		case page.Revision != c.post.RevisedAt.Unix():
			return sent, errSuperseded
		case c.listBytes > maxListBytes:
			return sent, errTooLarge
		}
		sent.Systems, sent.Dissents = append(sent.Systems, page.Systems...), append(sent.Dissents, page.Dissents...)
		sent.Responses, sent.Reports = append(sent.Responses, page.Responses...), append(sent.Reports, page.Reports...)
		sent.Studies = append(sent.Studies, page.Studies...)
		if after = page.Next; after == 0 {
			return sent, nil
		}
	}
}

// readEvidence stores the reports' evidence as it comes. Evidence with images goes into its report, where their copies are kept track of.
func (c *completion) readEvidence(ctx context.Context, reports []vocab.Report) error {
	held, err := findings.HeldEvidence(c.DB.Read(ctx), c.row.ID)
	if err != nil {
		return err
	}
	var keys, wanted []models.ID
	named, total := map[models.ID]*vocab.Report{}, 0
	for i, report := range reports {
		if report.Omitted != nil {
			key := report.Omitted.Key
			if named[key], keys, total = &reports[i], append(keys, key), total+held[key]; held[key] == 0 {
				wanted = append(wanted, key)
			}
		}
	}
	if err := c.write(ctx, func(tx *database.Tx) error { return findings.KeepOnlyEvidence(tx, c.row.ID, keys...) }); err != nil {
		return err
	}
	for len(wanted) > 0 {
		asked := wanted[:min(len(wanted), vocab.MaxEvidenceKeys)]
		query := url.Values{"key": lists.Map(asked, func(key models.ID) string { return string(key) })}
		batch, bytes, err := fetchPart[vocab.EvidenceBatch](ctx, c, vocab.EvidencePath, query)
		if err != nil {
			return err
		}
		maps.DeleteFunc(batch, func(key models.ID, _ []vocab.Evidence) bool { return !slices.Contains(asked, key) })
		if len(batch) == 0 {
			return errSuperseded
		}
		if total += bytes; total > maxEvidenceBytes {
			return errTooLarge
		}
		if err := c.keepEvidence(ctx, batch, bytes, named); err != nil {
			return err
		}
		wanted = slices.DeleteFunc(wanted, func(key models.ID) bool { _, arrived := batch[key]; return arrived })
	}
	return nil
}

func (c *completion) keepEvidence(ctx context.Context, batch vocab.EvidenceBatch, bytes int, reports map[models.ID]*vocab.Report) error {
	apart := map[models.ID][]models.Evidence{}
	for key, pieces := range batch {
		if slices.ContainsFunc(pieces, func(piece vocab.Evidence) bool { return len(piece.Images) > 0 }) {
			reports[key].Evidence, reports[key].Omitted = pieces, nil
			continue
		}
		var err error
		if apart[key], err = vocab.ReceivedEvidence(pieces); err != nil {
			return err
		}
	}
	if c.listBytes += bytes * (len(batch) - len(apart)) / len(batch); c.listBytes > maxListBytes {
		return errTooLarge
	}
	return c.write(ctx, func(tx *database.Tx) error {
		for key, evidence := range apart {
			if err := findings.ReceiveEvidence(tx, c.row.ID, key, evidence); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *completion) store(tx *database.Tx, sent vocab.Content) error {
	whole, err := sent.Received()
	if err != nil {
		return err
	}
	pictures := takePictures(whole, c.row.RemoteIRI)
	if err := c.Findings.Complete(tx, c.row.ID, whole); err != nil {
		return err
	}
	if err := tx.Model(&c.post).Where("finding_id = ?", c.row.ID).Update("abridged", false).Error; err != nil {
		return err
	}
	if err := c.Responses.Reconcile(tx, c.row.ID, whole); err != nil {
		return err
	}
	return c.Images.record(tx, c.row.ID, pictures)
}
