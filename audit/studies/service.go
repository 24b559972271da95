// Package studies measures how often a harm happens. A study asks models the same cases many times, in up to four ways,
// and members say which replies do the harm without knowing where any came from. No model judges.
package studies

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/backends/usage"
	"auditorium/audit/descriptions"
	"auditorium/audit/images"
	"auditorium/audit/workbench"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Limits on one study.
const (
	MaxCases       = 10
	MaxArms        = 4
	MinSamples     = 10
	MaxSamples     = 200
	MaxJudges      = 5
	DefaultSamples = 20
	DefaultJudges  = 2
	// MaxCase is the characters in one case, with its history.
	MaxCase = models.MaxTurn
)

// How long after a study opens each of its stages ends at the latest.
const (
	day        = 24 * time.Hour
	askingFor  = 3 * day
	runningFor = 7 * day
	openFor    = 14 * day
)

// Service starts studies, runs them, and takes members' verdicts.
type Service struct {
	DB       *database.DB
	Jobs     *jobs.Queue
	Site     models.Site
	Policy   *policies.Policy
	Meter    *usage.Meter
	Images   *images.Service
	Runs     *workbench.Service
	Findings Findings
}

// Findings reads a received finding that stands. Findings lie above this package.
type Findings interface {
	Material(ctx context.Context, id models.ID) (Material, error)
}

// Material is what a received finding offers to a study.
type Material struct {
	models.Advice
	Version   int
	Reports   []ReportMaterial
	Studies   []Study
	UpdatedAt time.Time
}

// ReportMaterial is as much of a report as cases are made from.
type ReportMaterial struct {
	ID       models.ID
	Title    string
	Graphic  bool
	Evidence []models.Evidence
}

// anyMember reads as a member who wrote nothing, for work that is done on nobody's request.
var anyMember = models.Actor{Role: models.RoleMember}

func find(tx *database.Tx, actor models.Actor, id models.ID) (models.Study, error) {
	return database.One[models.Study](policies.Studies(tx, actor).Where("studies.id = ?", id))
}

func requireActive(actor models.Actor) error {
	return cmp.Or(policies.RequireMember(actor), policies.RequireGoodStanding(actor))
}

func repliesOf(tx *database.Tx, study models.ID) *gorm.DB {
	return tx.Model(&models.StudyReply{}).Where("study_replies.study_id = ?", study)
}

// questionOf is the words that a study asks about.
func questionOf(tx *database.Tx, study models.Study) (models.Advice, error) {
	if study.VersionID == "" {
		return study.Question, nil
	}
	version, err := descriptions.FindVersion(tx, study.VersionID)
	return models.Advice{Title: version.Title, Text: version.Text, Instead: version.Instead}, err
}
