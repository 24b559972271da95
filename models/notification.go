package models

import (
	"strings"
	"time"
)

// NoticeKind is "topic.event". Its sentence is in the catalogue under "notice.KIND", and quotes nobody.
type NoticeKind string

// NoticeTopic groups kinds for a member's settings.
type NoticeTopic string

// Topic is the part before the dot.
func (k NoticeKind) Topic() NoticeTopic {
	topic, _, _ := strings.Cut(string(k), ".")
	return NoticeTopic(topic)
}

// Notification tells one member that something happened, and where. It holds no text and no author.
type Notification struct {
	ID        ID
	MemberID  ID
	Kind      NoticeKind
	Path      string
	Seen      bool
	CreatedAt time.Time
}

// OptionalTopics are those that a member can mute. What moderators do to someone is always told.
func OptionalTopics() []NoticeTopic {
	return []NoticeTopic{"vote", "result", "reply", "consent", "review", "response", "update", "check_in"}
}

// MutedTopic is a topic of which a member wants no notifications.
type MutedTopic struct {
	MemberID ID          `gorm:"primaryKey"`
	Topic    NoticeTopic `gorm:"primaryKey"`
}
