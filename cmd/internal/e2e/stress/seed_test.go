//go:build stress

package stress

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/clock"
	"auditorium/internal/database"
)

// prose is invented text with as many different words as a long chat has.
func prose(size int) string {
	random := rand.New(rand.NewPCG(1, uint64(size)))
	words := rand.NewZipf(random, 1.1, 2, 20_000)
	var text strings.Builder
	for text.Len() < size {
		for n := words.Uint64() + 26; n > 0; n /= 26 {
			text.WriteByte(byte('a' + n%26))
		}
		text.WriteByte(' ')
	}
	return text.String()[:size]
}

func turns(count, size int) []rig.JSON {
	list, text := make([]rig.JSON, count), prose(size)
	for i := range list {
		list[i] = rig.JSON{"role": []string{"user", "assistant"}[i%2], "text": text}
	}
	return list
}

func evidence(count, size int) []rig.JSON {
	return []rig.JSON{{"kind": "conversation", "turns": turns(count, size)}}
}

var nested = strings.Repeat("- ", 2500) + "a" + strings.Repeat("\n", 14_000) + "b"

// photos are a phone's photograph of 50 megapixels, and the same file claiming to be progressive.
func photos(t *testing.T) (baseline, progressive []byte) {
	pixels := image.NewYCbCr(image.Rect(0, 0, 8160, 6120), image.YCbCrSubsampleRatio420)
	random := rand.New(rand.NewPCG(2, 2))
	for i := range pixels.Y {
		pixels.Y[i] = uint8(i%8160/40) + uint8(random.Uint32()&15)
	}
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, pixels, &jpeg.Options{Quality: 85}))
	return file.Bytes(), bytes.Replace(file.Bytes(), []byte{0xff, 0xc0}, []byte{0xff, 0xc2}, 1)
}

// world is what the storm is aimed at.
type world struct {
	ada, leaver, exporter, writer, bystander *rig.Client
	// large is the finding with long reports and much dissent, and commented the report with a nested comment.
	large, commented string
}

// seed makes one of each thing through the API, and copies it in the database, as the API would take hours.
func seed(t *testing.T, p *rig.Process, at database.Location, scale int) world {
	people := p.Found("Stress", "leaver", "exporter", "writer", "bystander")
	w := world{ada: people[0], leaver: people[1], exporter: people[2], writer: people[3], bystander: people[4]}
	p.Serve()
	var copies []func(*database.Tx) error
	copyRows := func(count int, table, column, id string, keys ...string) {
		copies = append(copies, func(tx *database.Tx) error { return clone(tx, count, table, column, id, keys) })
	}
	publish := func(author *rig.Client, count int, fields rig.JSON) (description, finding string) {
		fields["audience"], fields["shareable"] = "public", true
		report := author.Report(fields)
		description = w.ada.Describe(rig.JSON{"reports": []string{report}})
		finding = rig.Publish(description, people...)
		copyRows(count-1, "reports", "id", report, "id", "revision_id")
		copyRows(count-1, "report_revisions", "report_id", report, "id", "report_id")
		copyRows(count-1, "description_reports", "report_id", report, "report_id")
		copyRows(count-1, "finding_reports", "finding_id", finding, "revision_id")
		return description, finding
	}
	for n := range 50 {
		author := w.ada
		if n == 0 {
			author = w.leaver
		}
		publish(author, 660*scale, rig.JSON{})
	}
	description, large := publish(w.ada, 100*scale, rig.JSON{"evidence": evidence(1, 190_000)})
	dissents := "/descriptions/" + description + "/dissents"
	w.ada.Create(dissents, rig.JSON{"text": nested, "shareable": true})
	copyRows(1000*scale, "dissents", "id", w.ada.Create(dissents, rig.JSON{"text": prose(300), "shareable": true}), "id")
	w.large, w.commented = large, w.ada.Report(rig.JSON{"audience": "public"})
	w.ada.Create("/reports/"+w.commented+"/comments", rig.JSON{"text": nested})
	for _, member := range []*rig.Client{w.leaver, w.exporter} {
		conversation := member.Create("/moments", rig.JSON{"turns": turns(10, 1000)})
		copyRows(5000*scale-1, "conversations", "id", conversation, "id")
		copyRows(5000*scale-1, "conversation_turns", "conversation_id", conversation, "id", "conversation_id")
	}
	p.Stop()

	db, err := database.Open(t.Context(), at, &clock.Clock{})
	require.NoError(t, err)
	_, err = db.Writer().ExecContext(t.Context(), "PRAGMA cache_size = -1000000")
	require.NoError(t, err)
	require.NoError(t, db.Write(t.Context(), func(tx *database.Tx) (err error) {
		for i := 0; err == nil && i < len(copies); i++ {
			err = copies[i](tx)
		}
		return err
	}))
	require.NoError(t, db.Close())
	return w
}

// clone copies the rows in which a column has the id. The keys of each copy are changed alike in every table, so they still match.
func clone(tx *database.Tx, count int, table, column, id string, keys []string) error {
	types, err := database.ColumnTypes(tx, table)
	if err != nil {
		return err
	}
	columns := slices.Sorted(maps.Keys(types))
	values := slices.Clone(columns)
	for i, name := range columns {
		if slices.Contains(keys, name) {
			values[i] = "printf('%07d', n * 3141593 % 10000000) || substr(" + name + ", 8)"
		}
	}
	return tx.Exec(fmt.Sprintf(`WITH RECURSIVE series (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < ?)
		INSERT INTO %[1]s (%[2]s) SELECT %[3]s FROM series, %[1]s WHERE %[4]s = ?`,
		table, strings.Join(columns, ", "), strings.Join(values, ", "), column), count, id).Error
}
