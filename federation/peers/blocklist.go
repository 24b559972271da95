package peers

import (
	"context"
	"io"
	"slices"
	"strconv"

	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/markup"
	"auditorium/models"
	"auditorium/policies"
)

// Imported accounts for every row of a blocklist.
type Imported struct {
	Blocked        int       `json:"blocked"`
	AlreadyBlocked int       `json:"already_blocked"`
	Skipped        []Skipped `json:"skipped"`
}

// Import blocks each domain that a list suspends. It leaves alone what the community has allowed by vote.
func (s *Service) Import(ctx context.Context, actor models.Actor, file io.Reader) (Imported, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return Imported{}, err
	}
	blocks, skipped, err := readBlocklist(file)
	if err != nil {
		return Imported{}, err
	}
	own := policies.PeerDomain(string(s.Site))
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Imported, error) {
		result := Imported{Skipped: append([]Skipped{}, skipped...)}
		existing, err := database.Keyed(tx.Select("domain", "policy"), func(r models.PeerRule) string { return r.Domain })
		if err != nil {
			return result, err
		}
		var added []models.PeerRule
		for _, block := range blocks {
			switch policy := existing[block.Domain].Policy; {
			case policy == models.PeerBlocked:
				result.AlreadyBlocked++
			case policy == models.PeerAllowed:
				result.Skipped = append(result.Skipped, Skipped{Line: block.line, Value: block.Domain, Why: DecidedByVote})
			case block.Domain == own:
				result.Skipped = append(result.Skipped, Skipped{Line: block.line, Value: block.Domain, Why: OwnDomain})
			default:
				rule := models.PeerRule{
					ID: models.NewID(), Domain: block.Domain, Policy: models.PeerBlocked, AuthorID: actor.ID, Reason: markup.Excerpt(block.Reason, maxReason),
				}
				existing[block.Domain], added = rule, append(added, rule)
			}
		}
		slices.SortFunc(result.Skipped, func(a, b Skipped) int { return a.Line - b.Line })
		result.Blocked = len(added)
		return result, s.addAll(tx, actor, added)
	})
}

func (s *Service) addAll(tx *database.Tx, actor models.Actor, rules []models.PeerRule) error {
	if len(rules) == 0 {
		return nil
	}
	if err := database.CreateAll(tx, rules); err != nil {
		return err
	}
	if err := ledger.Append(tx, models.EntryBlocklistImported, actor.ID, "", ledger.Details{"domains": strconv.Itoa(len(rules))}); err != nil {
		return err
	}
	return s.apply(tx)
}

// Export writes the blocks as a CSV file that Mastodon and GoToSocial import.
func (s *Service) Export(ctx context.Context, actor models.Actor, w io.Writer) error {
	if err := policies.RequireMember(actor); err != nil {
		return err
	}
	blocks, err := database.All[Block](s.DB.Read(ctx).Model(&models.PeerRule{}).Where("policy = ?", models.PeerBlocked).Order("domain"))
	if err != nil {
		return err
	}
	return writeBlocklist(w, blocks)
}
