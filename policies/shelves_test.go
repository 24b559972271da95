package policies_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// item is a stored row, as much as decides who may read it.
type item struct {
	id models.ID
	models.Authorship
	audience models.Audience
	state    models.ModerationState
	under    *item
}

// shelf is a scope, with rows of its table in every combination.
type shelf struct {
	table string
	scope func(*database.Tx, models.Actor) *gorm.DB
	// inside marks what nobody reads without being a member, not even an author who was removed.
	inside bool
	items  []item
}

// combinations has an item for each author, audience and state, under each parent if there are any.
func combinations(authors []models.ID, audiences []models.Audience, states []models.ModerationState, parents ...item) (items []item) {
	for i := range max(len(parents), 1) {
		for _, author := range authors {
			for _, audience := range audiences {
				for _, state := range states {
					one := item{id: models.NewID(), Authorship: models.Authorship{AuthorID: author}, audience: audience, state: state}
					if len(parents) > 0 {
						one.under = &parents[i]
					}
					items = append(items, one)
				}
			}
		}
	}
	return items
}

// everyKind stores content of each kind: by the reader, by another and, where it outlives its author, by one who left.
func everyKind(t *testing.T, db *database.DB) (reader models.ID, shelves []shelf) {
	reader, other := models.NewID(), models.NewID()
	present, anyone := []models.ID{reader, other}, []models.ID{reader, other, ""}
	states := []models.ModerationState{models.ModerationVisible, models.ModerationHidden, models.ModerationQuarantined, models.ModerationPurged}
	private, members := []models.Audience{models.AudiencePrivate}, []models.Audience{models.AudienceMembers}

	require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) error {
		stock := func(s shelf, items []item, rows func(item) []any) []item {
			for _, one := range items {
				for _, row := range rows(one) {
					require.NoError(t, tx.Create(row).Error, s.table)
				}
			}
			s.items = items
			shelves = append(shelves, s)
			return items
		}
		forMembers := func(table string, scope func(*database.Tx, models.Actor) *gorm.DB, rows func(item) []any, parents ...item) []item {
			return stock(shelf{table: table, scope: scope, inside: true}, combinations(anyone, members, states, parents...), rows)
		}
		own := func(table string, scope func(*database.Tx, models.Actor) *gorm.DB, row func(id, owner models.ID) any) {
			stock(shelf{table: table, scope: scope}, combinations(present, private, states[:1]), func(i item) []any { return []any{row(i.id, i.AuthorID)} })
		}
		require.NoError(t, database.CreateAll(tx, []models.Member{{ID: reader, HandleKey: "reader"}, {ID: other, HandleKey: "other"}}))

		reports := stock(shelf{table: "reports", scope: policies.Reports}, combinations(anyone, models.Audiences(), states), func(i item) []any {
			return []any{
				&models.Report{ID: i.id, Authorship: i.Authorship, Audience: i.audience, Moderation: i.state, RevisionID: i.id},
				&models.ReportRevision{ID: i.id, ReportID: i.id},
			}
		})
		stock(shelf{table: "comments", scope: policies.Comments}, combinations(present, models.Audiences(), states[:3], reports...), func(i item) []any {
			return []any{&models.Comment{ID: i.id, ReportID: i.under.id, Authorship: i.Authorship, Audience: i.audience, Moderation: i.state}}
		})
		// An image has no audience of its own, and is read as its report is.
		stock(shelf{table: "images", scope: policies.Images}, reports[:len(reports)*2/3], func(i item) []any {
			return []any{&models.Image{ID: i.id, OwnerID: i.AuthorID, File: i.id}, &models.ReportImage{RevisionID: i.id, ImageID: i.id}}
		})
		descriptions := forMembers("descriptions", policies.Descriptions, func(i item) []any {
			return []any{
				&models.Description{ID: i.id, Authorship: i.Authorship, Moderation: i.state, VersionID: i.id, LatestVersionID: i.id},
				&models.DescriptionVersion{ID: i.id, DescriptionID: i.id},
			}
		})
		// A member has one variant of a description, so each description gets those of one state.
		for n, description := range descriptions {
			variants := combinations(anyone, members, states[n/len(states):][:1], description)
			stock(shelf{table: "variants", scope: policies.Variants, inside: true}, variants, func(i item) []any {
				return []any{&models.Variant{ID: i.id, DescriptionID: i.under.id, VersionID: i.under.id, Authorship: i.Authorship, Moderation: i.state}}
			})
		}
		forMembers("drives", policies.Drives, func(i item) []any { return []any{&models.Drive{ID: i.id, AuthorID: i.AuthorID, Moderation: i.state}} })
		forMembers("examples", policies.Examples, func(i item) []any {
			return []any{&models.Example{ID: i.id, Authorship: i.Authorship, Moderation: i.state}}
		})
		votes := stock(shelf{table: "proposals", scope: policies.Proposals, inside: true}, combinations(anyone, members, states[:1]), func(i item) []any {
			return []any{&models.Proposal{ID: i.id, ProposerID: i.AuthorID}}
		})
		forMembers("remarks", policies.Remarks, func(i item) []any {
			return []any{&models.Remark{ID: i.id, ProposalID: i.under.id, Authorship: i.Authorship, Moderation: i.state}}
		}, votes...)

		about := descriptions[0].id
		own("stances", policies.Stances, func(id, owner models.ID) any {
			return &models.Stance{ID: id, MemberID: owner, DescriptionID: about, VersionID: about}
		})
		own("stance_changes", policies.StanceChanges, func(id, owner models.ID) any {
			return &models.StanceChange{ID: id, MemberID: owner, DescriptionID: about, VersionID: about}
		})
		own("report_drafts", policies.Drafts, func(id, owner models.ID) any { return &models.ReportDraft{ID: id, AuthorID: owner} })
		own("conversations", policies.Conversations, func(id, owner models.ID) any { return &models.Conversation{ID: id, MemberID: owner} })
		own("turn_flags", policies.TurnFlags, func(id, owner models.ID) any { return &models.TurnFlag{ID: id, MemberID: owner} })
		own("runs", policies.Runs, func(id, owner models.ID) any { return &models.Run{ID: id, OwnerID: owner} })
		own("webhooks", policies.Webhooks, func(id, owner models.ID) any { return &models.Webhook{ID: id, OwnerID: owner} })
		own("saved_filters", policies.SavedFilters, func(id, owner models.ID) any { return &models.SavedFilter{ID: id, OwnerID: owner} })
		own("imports", policies.Imports, func(id, owner models.ID) any {
			return &models.Import{ID: id, MemberID: owner, ExpiresAt: tx.Now.Add(time.Hour)}
		})
		return nil
	}))
	return reader, shelves
}
