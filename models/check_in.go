package models

import "time"

// CheckInsPath is the page that asks a member whether things happened again.
const CheckInsPath = "/me/check-ins"

// NoticeCheckIn says that a question waits there.
const NoticeCheckIn NoticeKind = "check_in.due"

// CheckInAnswer is whether a harm happened again.
type CheckInAnswer string

// The answers.
const (
	HappenedAgain     CheckInAnswer = "yes"
	DidNotHappenAgain CheckInAnswer = "no"
	CheckInSkipped    CheckInAnswer = "skip"
)

// CheckInAnswers lists every CheckInAnswer.
func CheckInAnswers() []CheckInAnswer {
	return []CheckInAnswer{HappenedAgain, DidNotHappenAgain, CheckInSkipped}
}

// CheckIn is the one question that follows a saved moment.
type CheckIn struct {
	ConversationID ID `gorm:"primaryKey"`
	DueAt          time.Time
	Asked          bool
	Answer         CheckInAnswer
	UpdatedAt      time.Time
}
