package models

import "time"

// GuidancePath is the page of a member's own guidance.
const GuidancePath = "/me/guidance"

// GatewayPath is the base address that members give to their chat apps.
const GatewayPath = "/gateway/v1"

// GuidanceSetting holds a member's switches. Without a row, all are off.
type GuidanceSetting struct {
	MemberID         ID `gorm:"primaryKey"`
	Enabled          bool
	KeepGatewayChats bool
}

// GuidanceMute switches off the line that comes from a description or a finding.
type GuidanceMute struct {
	MemberID ID `gorm:"primaryKey"`
	LineID   ID `gorm:"primaryKey"`
}

// Advice is the part of a description that can steer a model.
type Advice struct{ Title, Text, Instead string }

// AdoptedFinding is a member's own copy of a finding's words, so that no other server can rewrite their guidance.
type AdoptedFinding struct {
	MemberID  ID `gorm:"primaryKey"`
	FindingID ID `gorm:"primaryKey"`
	Advice
	CreatedAt time.Time
}
