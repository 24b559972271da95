package descriptions

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// Spread is when, and with which models, a description's reports were made. It counts only those that the reader may see.
type Spread struct {
	Months []MonthCount `json:"months" doc:"Every month from the first report's to the last's."`
	Models []ModelCount `json:"models" doc:"Most reported first. A report counts once for each model in its evidence."`
}

// MonthCount is the reports filed in one month.
type MonthCount struct {
	Month   time.Time `json:"month"`
	Reports int       `json:"reports"`
}

// ModelVersion is a system and, where the evidence names it, the model behind it.
type ModelVersion struct {
	System string `json:"system"`
	Model  string `json:"model,omitempty"`
}

// ModelCount is the reports about one model version.
type ModelCount struct {
	ModelVersion
	Reports int `json:"reports"`
}

// Spread counts a description's reports by month and by model version.
func (s *Service) Spread(ctx context.Context, actor models.Actor, id models.ID) (Spread, error) {
	tx := s.DB.Read(ctx)
	if err := Require(tx, actor, id); err != nil {
		return Spread{}, err
	}
	rows, err := database.Scan(linkedRevisions(tx, actor, id).Order("reports.created_at").
		Select("reports.created_at, r.system, r.models"+sealing.From("r.id")),
		func(r *models.ReportRevision) []any { return []any{&r.CreatedAt, &r.System, database.JSON(&r.Models)} })
	return Spread{Months: byMonth(rows), Models: byModel(rows)}, err
}

// byMonth takes reports oldest first.
func byMonth(reports []models.ReportRevision) []MonthCount {
	var months []MonthCount
	for _, report := range reports {
		year, month, _ := report.CreatedAt.UTC().Date()
		filed := time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
		if months == nil {
			months = []MonthCount{{Month: filed}}
		}
		for next := months[len(months)-1].Month.AddDate(0, 1, 0); !next.After(filed); next = next.AddDate(0, 1, 0) {
			months = append(months, MonthCount{Month: next})
		}
		months[len(months)-1].Reports++
	}
	return months
}

func byModel(reports []models.ReportRevision) []ModelCount {
	counts := map[ModelVersion]int{}
	for _, report := range reports {
		names := report.Models
		if len(names) == 0 {
			names = []string{""}
		}
		for _, name := range names {
			counts[ModelVersion{System: report.System, Model: name}]++
		}
	}
	versions := slices.SortedFunc(maps.Keys(counts), func(a, b ModelVersion) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.System, b.System), cmp.Compare(a.Model, b.Model))
	})
	return lists.Map(versions, func(v ModelVersion) ModelCount { return ModelCount{ModelVersion: v, Reports: counts[v]} })
}
