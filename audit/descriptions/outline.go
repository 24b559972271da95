package descriptions

import (
	"context"
	"database/sql"
	"strings"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Outline says which parts of a description's page are worth reading. A part may still be empty for this reader, so this is never shown.
type Outline struct {
	Abilities
	Dissent, Snapshots, Variants, Studies, Translations, Provenance, OpenVotes, OwnStance bool
	// UnderWay is a review, or a minority's publication.
	UnderWay bool
}

const ofIt = "description_id = descriptions.id"

var outlineColumns = strings.Join([]string{
	"descriptions.author_id",
	database.Any("dissents", ofIt), database.Any("stance_snapshots", ofIt), database.Any("variants", ofIt), database.Any("studies", ofIt),
	database.Any("translations", "version_id = descriptions.version_id"), database.Any("provenances", ofIt),
	database.Any("proposals", "subject_id = descriptions.id AND state = 'open'"), database.Any("stances", ofIt+" AND member_id = @reader"),
	database.Any("reviews", "version_id = descriptions.version_id") + " OR " + database.Any("minority_publications", ofIt),
}, ", ")

// Outline takes one query.
func (s *Service) Outline(ctx context.Context, actor models.Actor, id models.ID) (Outline, error) {
	type row struct {
		author models.ID
		Outline
	}
	tx := s.DB.Read(ctx)
	found, err := database.Only(database.Scan(policies.DescriptionPlaces(tx, actor).Where("descriptions.id = ?", id).Select(outlineColumns, sql.Named("reader", actor.ID)),
		func(r *row) []any {
			return []any{&r.author, &r.Dissent, &r.Snapshots, &r.Variants, &r.Studies, &r.Translations, &r.Provenance, &r.OpenVotes, &r.OwnStance, &r.UnderWay}
		}))
	found.Abilities = s.abilities(tx, actor, found.author)
	return found.Outline, err
}
