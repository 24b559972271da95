package findings

import (
	"context"
	"maps"
	"slices"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/memory"
	"auditorium/models"
)

// How many bytes of evidence one view holds. Reports past that say what was left out, and are read a page at a time.
const (
	noEvidence = 0
	// usualEvidence has room for the largest report that can be filed.
	usualEvidence = 4 << 20
	// MaxEvidence is for the API and exports.
	MaxEvidence = 48 << 20
	// pageEvidence ends a page of reports early, unless it has none yet.
	pageEvidence = 1 << 20
)

// OmittedEvidence stands in for a report's evidence in a view that had no room for it.
type OmittedEvidence struct {
	// Key names the evidence, which never changes.
	Key    models.ID `json:"key"`
	Pieces int       `json:"pieces"`
	Bytes  int       `json:"bytes"`
}

// WithoutEvidence is a local finding's report with its evidence left out.
func (r Report) WithoutEvidence() Report {
	if len(r.Evidence) > 0 {
		r.Evidence, r.Omitted = nil, &r.loaded
	}
	return r
}

// Pieces counts the report's evidence, whether or not the view holds it.
func (r Report) Pieces() int {
	if r.Omitted != nil {
		return r.Omitted.Pieces
	}
	return len(r.Evidence)
}

// EvidenceOmitted counts the reports whose evidence the view does not hold.
func (c Content) EvidenceOmitted() (reports int) {
	for _, report := range c.Reports {
		if report.Omitted != nil {
			reports++
		}
	}
	return reports
}

func omittedBytes(reports []Report) (bytes int) {
	for _, report := range reports {
		if report.Omitted != nil {
			bytes += report.Omitted.Bytes
		}
	}
	return bytes
}

// WithEvidence is some of a finding's reports, each with all of its evidence. The finding must have just been read,
// since that is what applied consent.
func (s *Service) WithEvidence(ctx context.Context, f Finding, reports ...Report) ([]Report, error) {
	f.Reports = slices.Clone(reports)
	return f.Reports, loadEvidence(s.DB.Read(ctx), omittedBytes(reports), f)
}

// Holding is the finding with some of its reports replaced by the same ones with their evidence.
func (f Finding) Holding(loaded []Report) Finding {
	f.Reports = slices.Clone(f.Reports)
	for _, report := range loaded {
		if i := slices.IndexFunc(f.Reports, func(r Report) bool { return r.ID == report.ID }); i >= 0 {
			f.Reports[i] = report
		}
	}
	return f
}

// loadEvidence fills in, for each finding, the evidence of those reports that fit in so many bytes, the earliest first.
// It takes one query for all the local findings.
func loadEvidence(tx *database.Tx, room int, views ...Finding) error {
	if err := admitEvidence(tx, room, views); err != nil {
		return err
	}
	local := map[models.ID][]*Report{}
	for _, f := range views {
		wanted := local
		if !f.Origin.Local {
			wanted = map[models.ID][]*Report{}
		}
		left := room
		for i := range f.Reports {
			if omitted := f.Reports[i].Omitted; omitted != nil && omitted.Bytes <= left {
				left, wanted[omitted.Key] = left-omitted.Bytes, append(wanted[omitted.Key], &f.Reports[i])
			}
		}
		if !f.Origin.Local {
			if err := fill(tx.Model(&models.ReceivedEvidence{}).Where("finding_id = ?", f.ID), wanted); err != nil {
				return err
			}
		}
	}
	return fill(tx.Model(&models.ReportRevision{}), local)
}

// admitEvidence holds the memory to read the evidence and to answer with it. A writer must not wait for that, and reads little.
func admitEvidence(tx *database.Tx, room int, views []Finding) error {
	if tx.Writing() {
		return nil
	}
	bytes := 0
	for _, f := range views {
		bytes += min(omittedBytes(f.Reports), room)
	}
	return memory.HoldStored(tx.Context(), bytes)
}

func fill(table *gorm.DB, wanted map[models.ID][]*Report) error {
	if len(wanted) == 0 {
		return nil
	}
	rows, err := database.All[models.ReceivedEvidence](table.Select("id", "evidence").Where("id IN ?", slices.Collect(maps.Keys(wanted))))
	for _, row := range rows {
		for _, report := range wanted[row.ID] {
			report.Evidence, report.loaded, report.Omitted = row.Evidence, *report.Omitted, nil
		}
	}
	return err
}
