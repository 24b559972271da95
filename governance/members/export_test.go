package members_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

func TestAnExportHasEveryRowOnceAcrossItsPages(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := New(t, dialect)
		deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
		c.Write(func(tx *database.Tx) error {
			conversation := models.Conversation{ID: models.NewID(), MemberID: c.Founder.ID}
			turns := make([]models.ConversationTurn, 13)
			for i := range turns {
				turns[i] = models.ConversationTurn{ID: models.NewID(), ConversationID: conversation.ID, Position: i, Text: strings.Repeat("a", models.MaxTurn)}
			}
			turns[12].Text = deep
			require.NoError(t, tx.Create(&conversation).Error)
			return database.CreateAll(tx, turns)
		})
		var out bytes.Buffer
		require.NoError(t, start(t, c).departures().Export(t.Context(), c.Founder.Actor(), &out))
		archive := Must(zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len())))(t)
		var turns []struct {
			Position int
			Text     string
		}
		require.NoError(t, json.Unmarshal(Must(fs.ReadFile(archive, "conversation_turns.json"))(t), &turns))
		require.Len(t, turns, 13)
		for i, turn := range turns {
			assert.Equal(t, i, turn.Position)
		}
		assert.Equal(t, deep, turns[12].Text)
	})
}

func TestAPageOfLargeDraftsEndsEarlyAndTheNextGoesOn(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		c := New(t, dialect)
		s, ada := start(t, c), c.Founder.Actor()
		for range 4 {
			require.NoError(t, Err(s.reports.SaveDraft(t.Context(), ada, reports.Filing{Pasted: strings.Repeat("a", 3<<20)})))
		}
		first := Must(s.reports.Drafts(t.Context(), ada, models.Paging{}))(t)
		require.Len(t, first.Items, 3)
		rest := Must(s.reports.Drafts(t.Context(), ada, models.Paging{After: first.Next}))(t)
		require.Len(t, rest.Items, 1)
		assert.Empty(t, rest.Next)
		assert.Equal(t, rest.Items[0].ID, rest.Items[0].Draft)
	})
}
