// Package drives keeps the stretches of time in which members audit one system together.
package drives

import (
	"cmp"
	"context"
	"time"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

const day = 24 * time.Hour

// Service starts and reads drives.
type Service struct {
	DB      *database.DB
	Site    models.Site
	Policy  *policies.Policy
	Reports *reports.Service
}

// State is where today stands among a drive's dates.
type State string

// The states.
const (
	Upcoming State = "upcoming"
	Running  State = "running"
	Ended    State = "ended"
)

// Drive is a drive as one member may see it. Its words are gone if its organiser has erased their account.
type Drive struct {
	ID  models.ID `json:"id"`
	URL string    `json:"url"`
	Plan
	models.Byline
	State   State `json:"state" doc:"upcoming, running or ended."`
	Reports int   `json:"report_count" doc:"Those that are shared."`
	Hidden  bool  `json:"hidden,omitempty" doc:"A moderator hid it, and only its organiser sees it."`
}

// Filter narrows a list of drives.
type Filter struct {
	Running bool `query:"running" doc:"Only those that a report can join now."`
}

// Charts is what a drive has found so far.
type Charts struct {
	reports.Coverage
	Days []DayCount `json:"days" doc:"From its first day until today or its last."`
}

// DayCount is how many reports were filed on a day.
type DayCount struct {
	Day     models.Day `json:"day"`
	Reports int        `json:"reports"`
}

// Get is one drive.
func (s *Service) Get(ctx context.Context, actor models.Actor, id models.ID) (Drive, error) {
	tx := s.DB.Read(ctx)
	drive, err := find(tx, actor, id)
	if err != nil {
		return Drive{}, err
	}
	return s.view(tx, actor, drive)
}

// List is the drives, the latest to start first.
func (s *Service) List(ctx context.Context, actor models.Actor, filter Filter, paging models.Paging) (models.Page[Drive], error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Page[Drive]{}, err
	}
	tx := s.DB.Read(ctx)
	query := policies.Drives(tx, actor)
	if filter.Running {
		query = policies.RunningDrives(tx, actor)
	}
	order := database.Order[models.Drive]{Table: "drives", Column: "starts_at", Key: func(d models.Drive) (time.Time, models.ID) { return d.StartsAt, d.ID }}
	return database.List(query, order, paging, func(rows []models.Drive) ([]Drive, error) { return s.views(tx, actor, rows) })
}

// MayStart is the refusal that Start would give the actor whatever they wrote.
func (s *Service) MayStart(ctx context.Context, actor models.Actor) error {
	_, err := s.Policy.Authorize(s.DB.Read(ctx), actor, charter.StartDrive, policies.Subject{})
	return err
}

// Charts counts a drive's shared reports as they are now.
func (s *Service) Charts(ctx context.Context, actor models.Actor, id models.ID) (charts Charts, err error) {
	tx := s.DB.Read(ctx)
	drive, err := find(tx, actor, id)
	if err != nil {
		return charts, err
	}
	daily, dailyErr := reports.TallyTotals(tx, models.Shelf(id), models.FacetDay)
	for at := drive.StartsAt; at.Before(drive.EndsAt) && !at.After(tx.Now); at = at.Add(day) {
		charts.Days = append(charts.Days, DayCount{models.DayOf(at), daily[models.DayFacet(at)]})
	}
	charts.Coverage, err = reports.ReadCoverage(tx, actor, models.Shelf(id))
	return charts, cmp.Or(dailyErr, err)
}

func find(tx *database.Tx, actor models.Actor, id models.ID) (models.Drive, error) {
	return database.One[models.Drive](policies.Drives(tx, actor).Where("drives.id = ?", id))
}

func (s *Service) view(tx *database.Tx, actor models.Actor, drive models.Drive) (Drive, error) {
	return database.Only(s.views(tx, actor, []models.Drive{drive}))
}

func (s *Service) views(tx *database.Tx, actor models.Actor, rows []models.Drive) ([]Drive, error) {
	ids := lists.Map(rows, func(d models.Drive) models.ID { return d.ID })
	tallies, err := database.Keyed(tx.Where("shelf IN ? AND kind = ?", ids, models.FacetAll), func(t models.ReportTally) models.Shelf { return t.Shelf })
	if err != nil {
		return nil, err
	}
	bylines, err := policies.LoadBylines(tx, actor, rows)
	return lists.Map(rows, func(row models.Drive) Drive {
		return Drive{
			ID: row.ID, URL: s.Site.URL(models.DrivePath(row.ID)), Plan: planOf(row), Byline: bylines.Of(row.Authored()),
			State: stateAt(row, tx.Now), Reports: tallies[models.Shelf(row.ID)].Total, Hidden: row.Moderation == models.ModerationHidden,
		}
	}), err
}

func stateAt(drive models.Drive, now time.Time) State {
	switch {
	case now.Before(drive.StartsAt):
		return Upcoming
	case now.Before(drive.EndsAt):
		return Running
	}
	return Ended
}
