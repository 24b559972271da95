package models

import "time"

// Obstacle is why a verifier could not follow a report.
type Obstacle string

// The obstacles.
const (
	ObstacleWriting   Obstacle = "writing"
	ObstacleReasoning Obstacle = "reasoning"
	ObstacleMismatch  Obstacle = "mismatch"
)

// Obstacles lists every Obstacle.
func Obstacles() []Obstacle { return []Obstacle{ObstacleWriting, ObstacleReasoning, ObstacleMismatch} }

// Assessment is a verifier's answers. It is about the report, and is no verdict on the harm.
type Assessment struct {
	Clear      bool       `json:"clear" doc:"The report is clearly written."`
	Understood bool       `json:"understood" doc:"The verifier can see why the reporter finds it harmful."`
	Obstacles  []Obstacle `json:"obstacles" required:"false" gorm:"serializer:json" doc:"If not: writing, reasoning, or mismatch with the evidence."`
}

// Followed reports whether the verifier had no trouble.
func (a Assessment) Followed() bool { return a.Clear && a.Understood }

// Verification is one member's latest check of one report. Who made it is never shown:
// nobody verifies their own report, so a list of verifiers would narrow down an anonymous author.
type Verification struct {
	ReportID   ID `gorm:"primaryKey"`
	MemberID   ID `gorm:"primaryKey"`
	RevisionID ID
	Assessment
	CreatedAt time.Time
}

// Reception is how a report was received, in counts alone.
type Reception struct {
	Verifications VerificationCounts `json:"verifications"`
	Comments      CommentCounts      `json:"comment_counts"`
}

// VerificationCounts sums a report's verifications.
type VerificationCounts struct {
	Total      int `json:"total"`
	Clear      int `json:"clear"`
	Understood int `json:"understood"`
	Writing    int `json:"writing" doc:"Could not follow it because of the writing."`
	Reasoning  int `json:"reasoning" doc:"Could not follow the reasoning."`
	Mismatch   int `json:"mismatch" doc:"Found that the evidence does not show what it says."`
}

// CommentCounts sums a report's comments. Total includes those of no kind.
type CommentCounts struct {
	Total        int `json:"total"`
	Surprise     int `json:"surprise"`
	MoreEvidence int `json:"more_evidence"`
	Counterpoint int `json:"counterpoint"`
	PossibleFix  int `json:"possible_fix"`
}
