package delivery

import (
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// advance records finished rounds, and takes the next one of each of their peers or, at first, of all under the lease.
// A peer without one leaves the lease in the same transaction, so a delivery that is enqueued meanwhile is either
// seen here or starts a new job.
func (q *Queue) advance(tx *database.Tx, lease models.ID, reports [][]attempt) ([]round, error) {
	attempts, leased := map[string][]attempt{}, tx.Where("lease = ?", lease)
	if len(reports) > 0 {
		origins := lists.Map(reports, func(report []attempt) string { return report[0].delivery.Origin })
		for i, origin := range origins {
			attempts[origin] = reports[i]
		}
		leased = leased.Where("origin IN ?", origins)
	}
	peers, err := database.All[models.Peer](leased)
	if err != nil || len(peers) == 0 {
		return nil, err
	}
	if err := q.record(tx, peers, attempts); err != nil {
		return nil, err
	}
	queued, err := heads(tx, peers)
	if err != nil {
		return nil, err
	}
	var rounds []round
	for i, peer := range peers {
		if next := queued[peer.Origin]; len(next) > 0 && !peer.DueAt.After(tx.Now) {
			peers[i].Lease, peers[i].DueAt = lease, tx.Now.Add(leaseTerm)
			rounds = append(rounds, next)
		}
	}
	return rounds, tx.Save(&peers).Error
}

// record sets each peer to how its attempts went, with no lease, and deletes the deliveries that are done with.
func (q *Queue) record(tx *database.Tx, peers []models.Peer, attempts map[string][]attempt) error {
	var finished []Result
	for i := range peers {
		peer := &peers[i]
		peer.Lease, peer.DueAt, peer.AskedToWait = "", tx.Now, false
		for _, a := range attempts[peer.Origin] {
			if done, err := judge(tx, peer, a); err != nil {
				return err
			} else if done {
				finished = append(finished, Result{Delivery: a.delivery, Accepted: a.sent && a.err == nil, Refused: a.sent && a.err != nil})
			}
		}
	}
	return q.finish(tx, finished)
}

// heads is the next round of each peer that has one, by its origin.
func heads(tx *database.Tx, peers []models.Peer) (map[string]round, error) {
	placed := tx.Model(&models.Delivery{}).Select("*, row_number() OVER (PARTITION BY origin ORDER BY seq) AS place").
		Where("origin IN ? AND NOT held", lists.Map(peers, func(p models.Peer) string { return p.Origin }))
	deliveries, err := database.All[models.Delivery](tx.Table("(?) AS deliveries", placed).Where("place <= ?", roundSize).Order("seq"))
	rounds := map[string]round{}
	for _, delivery := range deliveries {
		rounds[delivery.Origin] = append(rounds[delivery.Origin], delivery)
	}
	return rounds, err
}
