package outbox

import (
	"context"
	"errors"
	"slices"

	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
)

// stepRows is about how many rows one step of a retelling writes.
const stepRows = 200

var errOvertaken = errors.New("another process has written the finding's posts")

// Federate does the job that governance enqueues for each change to a finding.
func (s *Service) Federate(ctx context.Context, job models.FederateFinding) error {
	defer s.lock(job.Finding)()
	_, err := s.retell(ctx, job.Finding)
	return models.IfNotFound(err, nil)
}

// retell brings a finding's posts up to date, and queues what that takes. It composes outside the write lock, and writes in short steps.
func (s *Service) retell(ctx context.Context, finding models.ID) (thread, error) {
	for {
		r, err := s.plan(s.DB.Read(ctx), finding)
		if err == nil {
			err = s.DB.InBatches(ctx, r.step)
		}
		if !errors.Is(err, errOvertaken) {
			return r.thread, err
		}
	}
}

// retelling is what remains to be written, in the order of its fields. After a crash, the next one finds the rest:
// a contribution is recorded before it is sent, and stays recorded until its removal is queued.
type retelling struct {
	gained  []models.SharedContribution
	changes []change
	lost    loss

	service *Service
	thread  thread
	// digest is that of the thread's finding.
	digest string
	mark   findings.PostingMark
	// batch ties the lost contributions to the deliveries that remove them, if removalSent.
	batch       models.ID
	removalSent bool
}

func (s *Service) plan(tx *database.Tx, finding models.ID) (r *retelling, err error) {
	r = &retelling{service: s, batch: models.NewID()}
	if r.mark, err = findings.ReadPostingMark(tx, finding); err != nil {
		return r, err
	}
	if r.thread, err = s.load(tx, finding); err != nil {
		return r, err
	}
	if r.gained, r.lost, err = compareContributions(tx, finding, r.thread); err != nil {
		return r, err
	}
	defer r.thread.finding.TakeTurn(tx.Context())()
	if r.changes, err = r.thread.changes(tx.Now, r.lost); err != nil || len(r.changes) == 0 {
		return r, err
	}
	r.digest, err = findings.DigestOf(r.thread.finding)
	return r, err
}

func (r *retelling) step(tx *database.Tx) (more bool, _ error) {
	if taken, err := r.mark.TakeTurn(tx); err != nil {
		return false, err
	} else if !taken {
		return false, errOvertaken
	}
	switch {
	case len(r.gained) > 0:
		return true, addContributions(tx, cut(&r.gained, stepRows))
	case len(r.changes) > 0:
		return true, r.tellSome(tx)
	case len(r.lost.contributions) > 0:
		dropped, err := r.lost.drop(tx, cut(&r.lost.contributions, stepRows))
		if err != nil {
			return false, err
		}
		return true, recordWithdrawals(tx, dropped, r.batch, r.removalSent)
	case r.thread.finding.ID == "":
		if more, err := database.DeleteSome(tx, "shared_contributions", stepRows, "finding_id = ?", r.mark.ID); err != nil || more {
			return more, err
		}
	}
	return false, r.finish(tx)
}

// cut takes up to count items off the front of a list.
func cut[T any](list *[]T, count int) []T {
	front := (*list)[:min(count, len(*list))]
	*list = (*list)[len(front):]
	return front
}

func (r *retelling) tellSome(tx *database.Tx) error {
	if err := r.mark.NotePosted(tx, r.digest); err != nil {
		return err
	}
	listeners, err := listenersOf(tx, r.mark.ID)
	if err != nil {
		return err
	}
	changes := cut(&r.changes, max(1, stepRows/(4+2*len(listeners))))
	if last := changes[len(changes)-1]; last.reposted && last.event == models.FindingWithdrawn {
		changes = slices.Concat(changes, cut(&r.changes, 1)) // Its successor takes over its id, and must not be lost in a crash.
	}
	for _, c := range changes {
		if err := tx.Save(&c.post).Error; err != nil {
			return err
		}
		r.thread.apply(c)
	}
	deliveries := address(listeners, changes...)
	if err := r.service.Queue.Enqueue(tx, deliveries...); err != nil || len(r.lost.contributions) == 0 {
		return err
	}
	sent, err := followRemovals(tx, r.batch, deliveries)
	r.removalSent = r.removalSent || sent
	return err
}

// finish has the finding told again if it was announced meanwhile, since that job may have found nothing to do yet.
func (r *retelling) finish(tx *database.Tx) error {
	if err := tx.Model(&models.Post{}).Where("finding_id = ? AND touches_at_upgrade IS NOT NULL", r.mark.ID).Update("touches_at_upgrade", nil).Error; err != nil {
		return err
	}
	now, err := findings.ReadPostingMark(tx, r.mark.ID)
	if err != nil || now.Digest == r.mark.Digest {
		return err
	}
	return r.service.Findings.Jobs.Enqueue(tx, models.FederateFinding{Finding: now.ID, Event: models.FindingUpdated})
}
