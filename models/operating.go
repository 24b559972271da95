package models

import "time"

// Task is something that the operator should know the last outcome of.
type Task string

// The tasks.
const (
	TaskBackup Task = "backup"
	TaskMail   Task = "mail"
)

// TaskResult is how a task last went. Failure is empty after a success.
type TaskResult struct {
	Task      Task `gorm:"primaryKey"`
	Failure   string
	UpdatedAt time.Time
}

// ScrubRemnants asks for what an erasure left in files to be cleared.
type ScrubRemnants struct{}

// Kind names the job.
func (ScrubRemnants) Kind() string { return "scrub_remnants" }

// What the ledger records about the operator.
const (
	EntryRestored          EntryKind = "instance.restored"
	EntryDeliveriesResumed EntryKind = "instance.resumed"
)
