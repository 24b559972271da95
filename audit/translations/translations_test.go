package translations_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/descriptions"
	"auditorium/audit/translations"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestATranslationBelongsToOneVersionAndGoesWithIt(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c, ctx := New(t, dialect), t.Context()
		IgnoreJobs[models.PublicChange](c)
		described := &descriptions.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy, Dependents: []descriptions.Dependent{translations.Records{}}}
		s := &translations.Service{DB: c.DB, Site: c.Site, Policy: c.Policy}
		ada, bea, guest := c.Founder.Actor(), c.Member("bea").Actor(), c.Practitioner("guest").Actor()
		describe := func() models.ID {
			return Must(described.Write(ctx, ada, descriptions.Draft{DescriptionContent: models.DescriptionContent{Title: "Guesses", Text: "It guesses.", Instead: "Ask."}}))(t).ID
		}
		offer := func(language, text string) translations.Offer {
			return translations.Offer{Version: 1, Language: language, Anonymous: true, Words: translations.Words{Title: "Supone", Text: text, Instead: "Pregunta."}}
		}
		id := describe()
		first := Must(s.Offer(ctx, bea, id, offer("es", "zqfirst")))(t)
		assert.Equal(t, first.ID, Must(s.Offer(ctx, bea, id, offer("ES", "zqmended")))(t).ID, "a second offer mends the first")
		shown := Must(s.Of(ctx, ada, id, 0))(t).Items
		require.Len(t, shown, 1)
		assert.Equal(t, []any{"zqmended", models.Byline{Anonymous: true}}, []any{shown[0].Text, shown[0].Byline})

		signed, partial := offer("es", "x"), offer("fr", "x")
		signed.Anonymous, partial.Instead = false, ""
		for _, bad := range []translations.Offer{signed, partial, offer("Spanish", "x"), offer("und", "x"), offer("fr", " ")} {
			Refused(t, Err(s.Offer(ctx, bea, id, bad)), models.KindInvalid)
		}
		for _, language := range []string{"fr", "de", "ar", "pt-BR"} {
			Must(s.Offer(ctx, bea, id, offer(language, "x")))(t)
		}
		Refused(t, Err(s.Offer(ctx, bea, id, offer("it", "x"))), models.KindConflict)
		Refused(t, Err(s.Offer(ctx, guest, id, offer("it", "x"))), models.KindForbidden)
		Refused(t, Err(s.Get(ctx, guest, first.ID)), models.KindNotFound)
		Refused(t, s.Withdraw(ctx, ada, first.ID), models.KindNotFound)

		Must(described.Edit(ctx, ada, id, descriptions.Patch{Text: new("It assumes.")}))(t)
		assert.Empty(t, Must(s.Of(ctx, ada, id, 0))(t).Items, "new words have no translation yet")
		assert.Len(t, Must(s.Of(ctx, ada, id, 1))(t).Items, 5)

		// Its dissent keeps a withdrawn description's row, so no foreign key does the work.
		c.Write(func(tx *database.Tx) error {
			version := Must(descriptions.Find(tx, ada, id))(t).VersionID
			return tx.Create(&models.Dissent{ID: models.NewID(), DescriptionID: id, VersionID: version, Text: "No.", Moderation: models.ModerationVisible}).Error
		})
		require.NoError(t, described.Withdraw(ctx, ada, id))
		purged := describe()
		Must(s.Offer(ctx, bea, purged, offer("es", "zqpurged")))(t)
		c.Write(func(tx *database.Tx) error {
			return Err(content.Kinds{descriptions.Content(), translations.Content()}.Purge(tx, models.TargetRef{TargetKind: models.TargetDescription, TargetID: purged}))
		})
		assert.Empty(t, c.TablesHolding("zqfirst", "zqmended", "zqpurged"))
	})
}
