package findings

import (
	"context"

	"auditorium/internal/database"
	"auditorium/internal/memory"
	"auditorium/models"
)

const (
	// batchReports bounds the reports that are composed at once, unless one finding has more.
	batchReports = 2000
	// composingCost is the memory for each report while its finding is composed.
	composingCost = 6 << 10
	// itemSize is what a report or a dissent takes in an outline, beside its words.
	itemSize = 700
	// maxOutlines is how many bytes of outlines end a page or a feed early.
	maxOutlines = 32 << 20
	// maxHeld is what a visitor can be admitted for. A finding that is larger still is composed with little else going on.
	maxHeld = memory.Total / 3 * 2
	// A finding with more than manyReports, manyDissents or muchText in bytes is never composed under the write lock.
	manyDissents, muchText = 200, 512 << 10
)

// size is roughly the memory that the finding's outline takes.
func (c Content) size() (bytes int) {
	for _, r := range c.Reports {
		bytes += itemSize + len(r.Observation) + len(r.Harm) + len(r.Fix) + len(r.Context) + len(r.UseCase)
	}
	for _, d := range c.Dissents {
		bytes += itemSize + len(d.Text)
	}
	return bytes
}

// TakeTurn is memory.TakeTurn for a step that goes over all of the content. For an ordinary finding it does not wait.
func (c Content) TakeTurn(ctx context.Context) (end func()) {
	if c.size() <= muchText {
		return func() {}
	}
	return memory.TakeTurn(ctx)
}

// fitting is how many of the findings can be outlined at once: at least one, if there is any.
func fitting(summaries []*Summary) (count int) {
	for bytes := 0; count < len(summaries) && bytes < maxOutlines; count++ {
		bytes += summaries[count].size
	}
	return count
}

// shortened ends a page where its outlines would no longer fit.
func shortened(page models.Page[*Summary], place func(*Summary) Place) models.Page[*Summary] {
	if count := fitting(page.Items); count < len(page.Items) {
		page.Items, page.Next = page.Items[:count], place(page.Items[count-1]).cursor()
	}
	return page
}

// admitOutlines holds the memory to compose the findings one batch after another, and to keep them all.
func admitOutlines(ctx context.Context, summaries []*Summary) error {
	kept, reports, largest := 0, 0, 0
	for _, summary := range summaries {
		kept, reports, largest = kept+summary.size, reports+summary.Reports, max(largest, summary.Reports)
	}
	return memory.Hold(ctx, min(int64(2*kept+composingCost*max(largest, min(reports, batchReports))), maxHeld))
}

func countReports(tx *database.Tx, ids []models.ID) (map[models.ID]int, error) {
	return database.CountBy[models.ID](tx.Model(&models.FindingReport{}).Where("finding_id IN ?", ids), "finding_id")
}

// NextBatch is the first of the findings: as many as may be composed at once.
func NextBatch(tx *database.Tx, ids []models.ID) ([]models.ID, error) {
	if ids = ids[:min(len(ids), batchSize)]; len(ids) <= 1 {
		return ids, nil
	}
	counts, err := countReports(tx, ids)
	count := 1
	for reports := counts[ids[0]]; count < len(ids) && reports+counts[ids[count]] <= batchReports; count++ {
		reports += counts[ids[count]]
	}
	return ids[:count], err
}

// admitOne holds the memory to compose one finding.
func admitOne(tx *database.Tx, id models.ID) error {
	counts, err := countReports(tx, []models.ID{id})
	if err != nil {
		return err
	}
	return memory.Hold(tx.Context(), min(int64(composingCost*counts[id]), maxHeld))
}

// slowToCompose reports whether the finding is too large to compose while other writers wait. It reads a bounded number of rows.
func slowToCompose(tx *database.Tx, row models.Finding) (bool, error) {
	if row.WithdrawnAt != nil {
		return false, nil
	}
	evidence := tx.Table("received_evidence").Where("finding_id = ?", row.ID)
	if row.Local() {
		if many, err := database.Exists(tx.Table("dissents").Where("description_id = ?", row.DescriptionID).Offset(manyDissents)); err != nil || many {
			return many, err
		}
		evidence = tx.Table("finding_reports").Joins("JOIN report_revisions ON report_revisions.id = revision_id").Where("finding_id = ?", row.ID)
	}
	sizes, err := database.Column[int](evidence.Limit(manyReports+1), "coalesce(octet_length(evidence), 0)")
	bytes := len(row.Document)
	for _, size := range sizes {
		bytes += size
	}
	return len(sizes) > manyReports || bytes > muchText, err
}
