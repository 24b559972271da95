package models

import "time"

// What the ledger records about model back ends.
const (
	EntryBackendPaused  EntryKind = "backend.paused"
	EntryBackendResumed EntryKind = "backend.resumed"
)

// BackendState is what the instance knows of a back end beyond its settings.
type BackendState struct {
	Name   string `gorm:"primaryKey"`
	Paused bool
	// Failure is the cause of the latest call's failure, or empty if it was answered.
	Failure string
	// ChangedAt is when Failure took its value. It is nil until the first call.
	ChangedAt *time.Time
}

// DailyUsage is what one member asked of the models on one day in UTC. Only the current day is kept.
type DailyUsage struct {
	Day      string `gorm:"primaryKey"`
	MemberID ID     `gorm:"primaryKey"`
	Runs     int
	Outputs  int
	// Chores are the titles and the like that the member's chat app asked for, and that were not counted as runs.
	Chores int
}
