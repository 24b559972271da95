// Package dossier puts findings together as one dated document, for someone who has never heard of the community.
//
// Nothing is stored. A dossier is composed from the findings as they are when it is asked for, and so obeys consent.
package dossier

import (
	"context"
	"slices"
	"time"

	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/internal/memory"
	"auditorium/models"
	"auditorium/policies/charter"
)

// MaxFindings is how many findings one dossier holds.
const MaxFindings = 50

// Service composes dossiers.
type Service struct{ Findings *findings.Service }

// Query chooses the findings. With neither ids nor a filter, it takes all of them.
type Query struct {
	Chosen []models.ID `query:"finding" doc:"Up to 50 ids, with commas, in the order wanted. A filter narrows these too."`
	findings.Filter
	Graphic bool `query:"graphic" doc:"Include what is marked as graphic."`
}

// Dossier is the same for every reader, as all of it is public.
type Dossier struct {
	ComposedAt     time.Time     `json:"composed_at"`
	Community      charter.About `json:"community"`
	CharterVersion int           `json:"charter_version"`
	Rules          []string      `json:"rules" doc:"How the community decides, in the charter's sentences."`
	Entries        []Entry       `json:"findings"`
	Missing        int           `json:"missing" doc:"How many of the chosen findings are not published here."`
}

// Compose refuses more than MaxFindings before it reads any.
func (s *Service) Compose(ctx context.Context, query Query) (Dossier, error) {
	ids, missing, err := s.choose(ctx, query)
	if err != nil {
		return Dossier{}, err
	}
	tx := s.Findings.DB.Read(ctx)
	rules, err := s.Findings.Policy.Current(tx)
	if err != nil {
		return Dossier{}, err
	}
	dossier := Dossier{ComposedAt: tx.Now, Community: rules.About, CharterVersion: rules.Version, Rules: howItDecides(ctx, rules.Charter), Missing: missing}
	left, held := maxBytes, 0
	for i, id := range ids {
		// Each has an equal share of what is left, so that a large finding cannot crowd out the later ones.
		entry, size, err := s.entry(ctx, id, room(left/(len(ids)-i)), query.Graphic)
		switch {
		case models.IsKind(err, models.KindNotFound): // It was withdrawn a moment ago.
			dossier.Missing++
		case err != nil:
			return Dossier{}, err
		default:
			dossier.Entries, left, held = append(dossier.Entries, entry), left-size, held+sizeOf(entry)
		}
		if err := memory.HoldStored(ctx, held); err != nil {
			return Dossier{}, err
		}
	}
	return dossier, nil
}

func (s *Service) choose(ctx context.Context, query Query) (ids []models.ID, missing int, _ error) {
	var chosen []models.ID
	for _, id := range query.Chosen {
		if id != "" && !slices.Contains(chosen, id) {
			chosen = append(chosen, id)
		}
		if len(chosen) > MaxFindings {
			return nil, 0, tooMany()
		}
	}
	if err := query.Check(); err != nil {
		return nil, 0, err
	}
	index, err := s.Findings.Index(ctx)
	if err != nil {
		return nil, 0, err
	}
	if len(chosen) == 0 {
		matching := index.Matching(query.Filter)
		if len(matching) > MaxFindings {
			return nil, 0, tooMany()
		}
		return lists.Map(matching, func(f *findings.Summary) models.ID { return f.ID }), 0, nil
	}
	passes := index.Matcher(query.Filter)
	for _, id := range chosen {
		if i := slices.IndexFunc(index.Standing, func(f *findings.Summary) bool { return f.ID == id }); i < 0 {
			missing++
		} else if passes(index.Standing[i]) {
			ids = append(ids, id)
		}
	}
	if missing == len(chosen) {
		return nil, 0, models.NotFound()
	}
	return ids, missing, nil
}

func tooMany() error {
	return models.Invalid("finding", models.Msg("dossier.error.too_many").Int("limit", MaxFindings))
}

// howItDecides is the clauses that bear on what a finding is worth.
func howItDecides(ctx context.Context, rules charter.Charter) (sentences []string) {
	bearing := []charter.Path{
		"membership.admission", "decisions.accept_description", "decisions.publish_finding", "minority.publication",
		"retests.to_confirm", "retests.to_refute",
	}
	for _, clause := range rules.Clauses() {
		if slices.Contains(bearing, clause.Path) {
			sentences = append(sentences, i18n.M(ctx, clause.Sentence))
		}
	}
	return sentences
}
