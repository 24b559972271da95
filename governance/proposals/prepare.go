package proposals

import (
	"context"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies"
)

// Preparation is what someone needs to know before they open a vote of one kind.
type Preparation struct {
	Kind     models.ProposalKind `json:"kind"`
	Rule     string              `json:"rule" doc:"How the charter says that it is decided."`
	Subjects []Subject           `json:"subjects" doc:"What it could be about."`
	// CanPublish is set where accepting a description and publishing it may be one vote.
	CanPublish bool `json:"can_publish,omitempty"`
}

// Subject is a description, finding or member that a vote could be about.
type Subject struct {
	ID   models.ID `json:"id"`
	Name string    `json:"name"`
}

// Prepare refuses someone who may not open this kind of vote, before they have written anything.
func (s *Service) Prepare(ctx context.Context, actor models.Actor, kind models.ProposalKind) (Preparation, error) {
	tx := s.DB.Read(ctx)
	rules, err := s.authorize(tx, actor, kind)
	if err != nil {
		return Preparation{}, err
	}
	if _, known := s.Kinds[kind]; !known {
		return Preparation{}, models.NotFound()
	}
	p := Preparation{
		Kind: kind, Rule: i18n.M(ctx, rules.Decisions[kind].Sentence(kind)),
		CanPublish: kind == models.AcceptDescription && rules.AcceptsAndPublishes(),
	}
	if query := subjects(tx, actor, kind); query != nil {
		err = query.Order("name").Scan(&p.Subjects).Error
	}
	return p, err
}

// subjects is nil for a kind that is not about something from a list.
func subjects(tx *database.Tx, actor models.Actor, kind models.ProposalKind) *gorm.DB {
	described := func(version string, standings ...models.Standing) *gorm.DB {
		return policies.Descriptions(tx, actor).Select("descriptions.id, v.title AS name").
			Joins("JOIN description_versions v ON v.id = descriptions."+version).Where("v.standing IN ?", standings)
	}
	switch kind {
	case models.AcceptDescription:
		return described("latest_version_id", models.StandingOpen, models.StandingMinority, models.StandingRetired)
	case models.PublishFinding:
		return described("version_id", models.StandingAccepted, models.StandingMinority)
	case models.RetireDescription:
		return described("version_id", models.StandingAccepted)
	case models.WithdrawFinding:
		return policies.Findings(tx).Select("findings.id, v.title AS name").Joins("JOIN description_versions v ON v.id = findings.version_id")
	case models.RecallModerator:
		return policies.Moderators(tx).Select("id, handle AS name")
	case models.RemoveMember:
		return tx.Model(&models.Member{}).Where("state = ?", models.MemberActive).Select("id, handle AS name")
	default:
		return nil
	}
}
