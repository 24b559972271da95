package proposals

import (
	"context"

	"gorm.io/gorm/clause"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies/charter"
)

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
	Wording  *Wording            `json:"wording,omitempty" doc:"The words that a vote on the chosen subject would be about."`
	// CanPublish is set where accepting a description and publishing it may be one vote.
	CanPublish bool `json:"can_publish,omitempty"`

	// Publishes is set where the vote can publish a finding.
	Publishes bool `json:"-"`
	// Charter decides which of the form's fields are asked.
	Charter charter.Charter `json:"-"`
}

// Subject is a description, finding or member that a vote could be about.
type Subject struct {
	ID        models.ID `json:"id"`
	Name      string    `json:"name"`
	Version   int       `json:"version,omitempty" doc:"The version that the vote would be about."`
	VersionID models.ID `json:"-"`
	LabelOnly bool      `json:"label_only,omitempty" doc:"A minority's finding, which no vote withdraws."`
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
	form := s.FormOf(models.Motion{Kind: kind})
	p := Preparation{
		Kind: kind, Rule: i18n.M(ctx, rules.Decisions[kind].Sentence(kind)), Charter: rules.Charter,
		CanPublish: kind == models.AcceptDescription && rules.AcceptsAndPublishes(),
		Publishes:  form.Publishes != nil && form.Publishes(rules.Charter),
	}
	if form.Eligible != nil {
		query := form.Eligible(tx, actor)
		if intent.Subject != "" {
			query = query.Where(clause.Eq{Column: clause.Column{Table: clause.CurrentTable, Name: "id"}, Value: intent.Subject})
		}
		if err := query.Scan(&p.Subjects).Error; err != nil {
			return p, err
		}
	}
	if intent.Subject != "" && len(p.Subjects) > 0 {
		if p.Wording, err = wordingOf(tx, actor, p.Subjects[0].VersionID); err != nil {
			return p, err
		}
	}
	p.UnderWay, err = database.Only(database.Column[models.ID](sameQuestion(tx, kind, intent.Subject), "id"))
	return p, models.IfNotFound(err, nil)
}
