package proposals

import (
	"context"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/models"
)

// Verification is what checking the ledger and recounting every vote found.
type Verification struct {
	ledger.Report
	Votes int
}

// Verify checks the ledger's chain, and holds every vote against it, in one snapshot. It is for the operator.
// Each of heads is the hash of an entry that was seen earlier, which the chain must still pass through.
func (s *Service) Verify(ctx context.Context, heads ...string) (v Verification, err error) {
	err = s.DB.Snapshot(ctx, func(tx *database.Tx) (err error) {
		if v.Report, err = ledger.Verify(tx, heads...); err != nil {
			return err
		}
		var ids []models.ID
		err = tx.Raw("SELECT id FROM proposals UNION SELECT subject_id FROM ledger_entries WHERE kind = ? ORDER BY 1", models.EntryProposalOpened).Scan(&ids).Error
		if err != nil {
			return err
		}
		for _, id := range ids {
			faults, err := auditOne(tx, id)
			if err != nil { // A row that was changed until it no longer decodes.
				faults = []models.Message{models.Msg("ledger.fault.unreadable", "vote", string(id), "cause", err.Error())}
			}
			v.Votes, v.Faults = v.Votes+1, append(v.Faults, faults...)
		}
		return ctx.Err()
	})
	return v, err
}
