package operating

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media/mediatest"
)

// The privacy test erases every kind of content on one instance. This one follows what had already left it.
func TestErasureReachesOtherServersAndSparesOtherPeople(t *testing.T) {
	t.Parallel()
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		const marker = "zqleaverqz"
		home, away := rig.Start(t, dialect), rig.Start(t, dialect)
		away.Subscribe(home)
		ada, leaver := home.Founder, home.Member(marker)
		image := leaver.Upload(mediatest.PhonePhoto(t, 1))
		report := leaver.Report(rig.JSON{"title": marker, "audience": "public", "shareable": true, "credit": true, "evidence": []rig.JSON{
			{"kind": "conversation", "turns": []rig.JSON{{"role": "user", "text": marker}}},
			{"kind": "images", "images": []rig.JSON{{"media": image, "alt": marker}}},
		}})
		description := leaver.Describe(rig.JSON{"title": "Now the community's", "reports": []string{report}})
		dissents := "/descriptions/" + description + "/dissents"
		dissent := leaver.Create(dissents, rig.JSON{"text": marker, "shareable": true})
		ada.Create(dissents, rig.JSON{"text": "A reply that stays", "parent": dissent})
		rig.Publish(description, ada, leaver)
		away.Founder.AwaitFindings("the finding", func(list []findings.Finding) bool { return len(list) == 1 && len(list[0].Dissents) > 0 })
		require.NotEmpty(t, away.Traces(marker))
		home.Visitor().Page("/findings.json").Expect(http.StatusOK, marker)

		leaver.Delete("/me?confirm=someone").Expect(http.StatusUnprocessableEntity, "confirm")
		leaver.Delete("/me?confirm=" + marker).Expect(http.StatusNoContent)
		assert.NotContains(t, home.Visitor().Page("/findings.json").Expect(http.StatusOK).Text, marker)
		leaver.Get("/me").Expect(http.StatusUnauthorized)
		away.Founder.AwaitFindings("the report to go", func(list []findings.Finding) bool { return len(list[0].Reports) == 0 })
		for _, instance := range []*rig.Instance{home, away} {
			instance.Settle()
			instance.Advance(time.Minute)
			assert.Empty(t, instance.Traces(marker))
		}
		assert.Empty(t, mediatest.Keys(t, home.Images.Store))
		ada.Get(dissents).Expect(http.StatusOK, "A reply that stays")
		ada.Page("/descriptions/"+description).Expect(http.StatusOK, "Now the community", "A reply that stays")
		rig.NewProcess(t, home.DB.Location).Run("ledger", "verify")
	})
}

func TestTheInstanceSweepsForReportsPastTheirTime(t *testing.T) {
	t.Parallel()
	home := rig.Start(t, database.SQLite, rig.WithCharter(`{"content": {"report_retention": "2160h"}}`))
	old := home.Founder.Report(nil)
	home.Advance(91 * 24 * time.Hour)
	home.Founder.Get("/reports/" + old).Expect(http.StatusNotFound)
}
