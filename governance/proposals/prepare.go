package proposals

import (
	"context"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies"
)

// maxOffered bounds the descriptions and findings on offer. An older one is proposed from its own page.
const maxOffered = 200

// Intent is a vote that someone is thinking of opening.
type Intent struct {
	Kind    models.ProposalKind `query:"kind" required:"true"`
	Subject models.ID           `query:"subject" doc:"The description, finding or member, if it has been chosen."`
}

// Preparation is what someone needs to know before they open a vote.
type Preparation struct {
	Kind     models.ProposalKind `json:"kind"`
	Rule     string              `json:"rule" doc:"How the charter says that it is decided."`
	Subjects []Subject           `json:"subjects" doc:"What it could be about: the chosen subject alone, if that is eligible."`
	UnderWay models.ID           `json:"under_way,omitempty" doc:"A vote on the same question that has not been settled."`
	// CanPublish is set where accepting a description and publishing it may be one vote.
	CanPublish bool `json:"can_publish,omitempty"`
}

// Subject is a description, finding or member that a vote could be about.
type Subject struct {
	ID   models.ID `json:"id"`
	Name string    `json:"name"`
}

// Prepare refuses someone who may not open this kind of vote, before they have written anything.
func (s *Service) Prepare(ctx context.Context, actor models.Actor, intent Intent) (Preparation, error) {
	tx, kind := s.DB.Read(ctx), intent.Kind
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
	if query, id := subjects(tx, actor, kind); query != nil {
		if intent.Subject != "" {
			query = query.Where(id+" = ?", intent.Subject)
		}
		if err := query.Scan(&p.Subjects).Error; err != nil {
			return p, err
		}
	}
	p.UnderWay, err = database.Only(database.Column[models.ID](sameQuestion(tx, kind, intent.Subject), "id"))
	return p, models.IfNotFound(err, nil)
}

// subjects also names its id column. It is nil for a kind that is not about something from a list.
func subjects(tx *database.Tx, actor models.Actor, kind models.ProposalKind) (query *gorm.DB, id string) {
	described := func(version string, standings ...models.Standing) (*gorm.DB, string) {
		return policies.Descriptions(tx, actor).Select("descriptions.id, v.title AS name").
			Joins("JOIN description_versions v ON v.id = descriptions."+version).Where("v.standing IN ?", standings).
			Order("descriptions.created_at DESC").Limit(maxOffered), "descriptions.id"
	}
	named := func(people *gorm.DB) (*gorm.DB, string) {
		return people.Select("id, handle AS name").Order("handle_key"), "id"
	}
	switch kind {
	case models.AcceptDescription:
		return described("latest_version_id", models.StandingOpen, models.StandingMinority, models.StandingRetired)
	case models.PublishFinding:
		return described("version_id", models.StandingAccepted, models.StandingMinority)
	case models.RetireDescription:
		return described("version_id", models.StandingAccepted)
	case models.WithdrawFinding:
		return policies.Findings(tx).Select("findings.id, v.title AS name").Joins("JOIN description_versions v ON v.id = findings.version_id").
			Order("findings.created_at DESC").Limit(maxOffered), "findings.id"
	case models.RecallModerator:
		return named(policies.Moderators(tx))
	case models.RemoveMember:
		return named(tx.Model(&models.Member{}).Where("state = ?", models.MemberActive))
	default:
		return nil, ""
	}
}
