package released

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"auditorium/api"
	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
	"auditorium/internal/testenv"
	"auditorium/models"
)

// In a recorded answer, these stand for what a release does not promise.
const (
	// anyText is the program's own wording, which may be improved.
	anyText = "<any text>"
	// anyValue differed between two readings, as the time of day does.
	anyValue = "<any value>"
)

// secondReading is how much later the answers are read again, to find what varies. The tests read between the two.
const secondReading = 20 * time.Minute

// Record stops an instance that has a row in every table, and writes the folder of a release from it.
// The people are asked in their order, and the addresses are those of every route that answers a GET.
func Record(t *testing.T, name string, in *rig.Instance, people []*rig.Client, addresses []string) {
	t.Helper()
	r := release{Site: in.Site, People: map[string]credentials{}, folder: filepath.Join(testenv.Root(t), "cmd/internal/e2e/released/testdata", name)}
	require.NoDirExists(t, r.folder, "a release is recorded once")
	require.NoError(t, os.MkdirAll(r.folder, 0o755))
	t.Cleanup(func() {
		if t.Failed() {
			require.NoError(t, os.RemoveAll(r.folder))
		}
	})
	handles := []string{""}
	for _, person := range people {
		cookie := person.LoginCookie()
		r.People[person.Handle], handles = credentials{Token: person.Token, CookieName: cookie.Name, Cookie: cookie.Value}, append(handles, person.Handle)
	}
	r.write(t, openAPIFile, []byte(in.Visitor().Get("/openapi.json").Expect(http.StatusOK).Text))
	r.writeFacts(t, routesFile, routeFacts(t, in.App))
	in.Stop()
	r.TakenAt = in.Clock.Now()
	r.write(t, manifestFile, encode(t, r))

	archive := filepath.Join(t.TempDir(), backupFile)
	rig.NewProcess(t, database.Location{Folder: in.Data}).Run("backup", archive)
	content, err := os.ReadFile(archive)
	require.NoError(t, err)
	r.write(t, backupFile, content)
	var data bytes.Buffer
	folder := zip.NewWriter(&data)
	require.NoError(t, folder.AddFS(os.DirFS(in.Data)))
	require.NoError(t, folder.Close())
	r.write(t, dataFile, data.Bytes())

	r.write(t, answersFile, encode(t, r.readAnswers(t, chooseQuestions(t, r.upgrade(t, 0), handles, addresses))))
	r.writeFacts(t, commandsFile, commandFacts(t))
	r.writeFacts(t, migrationsFile, migrationFacts(t))
	r.writeFacts(t, sentFile, sentFacts(t))
}

// chooseQuestions lists the tables, then the requests that say something new. Pages come last, as some mark things as read.
func chooseQuestions(t *testing.T, in instance, handles, addresses []string) (questions []question) {
	t.Helper()
	var empty []string
	for _, table := range models.Tables() {
		if len(in.rows(t, table.Name).([]any)) == 0 {
			empty = append(empty, table.Name)
		}
		if !table.Transient {
			questions = append(questions, question{As: asDatabase, Address: table.Name})
		}
	}
	require.Empty(t, empty, "these tables need a row")
	for _, as := range []reader{asScript, asPeer, asBrowser} {
		for _, address := range addresses {
			takesToken := strings.HasPrefix(address, api.Prefix) || strings.HasPrefix(address, "/gateway/")
			switch {
			case as == asScript && takesToken, as == asBrowser && !takesToken:
				questions = append(questions, tellingQuestions(t, in, as, address, handles)...)
			case as == asPeer && !takesToken:
				q := question{As: as, Address: address}
				if kind, served := in.ask(t, q).(rig.JSON)["type"]; served && kind != "text/html" {
					questions = append(questions, q)
				}
			}
		}
	}
	return questions
}

// tellingQuestions asks everyone, and keeps each different answer. Where some are served, it keeps the API's first refusals too.
func tellingQuestions(t *testing.T, in instance, as reader, address string, handles []string) (questions []question) {
	t.Helper()
	var seen []any
	served := false
	for _, handle := range handles {
		q := question{As: as, Address: address, Who: handle}
		said := in.ask(t, q)
		ok := said.(rig.JSON)["status"] == float64(http.StatusOK)
		if (ok || as == asScript) && !slices.ContainsFunc(seen, func(earlier any) bool { return reflect.DeepEqual(earlier, said) }) {
			seen, questions, served = append(seen, said), append(questions, q), served || ok
		}
	}
	if !served {
		return nil
	}
	return questions
}

func (r release) readAnswers(t *testing.T, questions []question) []answer {
	t.Helper()
	readings := []instance{r.upgrade(t, 0), r.upgrade(t, secondReading), r.restore(t, database.SQLite, 0), r.restore(t, database.SQLite, secondReading)}
	answers := make([]answer, len(questions))
	var stored strings.Builder
	for i, q := range questions {
		said := make([]any, len(readings))
		for n, in := range readings {
			said[n] = in.ask(t, q)
		}
		if q.As == asDatabase {
			appendTexts(&stored, said[0])
			appendTexts(&stored, said[2])
		}
		answers[i] = answer{question: q, Upgraded: promised(said[0], said[1], stored.String())}
		if restored := promised(said[2], said[3], stored.String()); !reflect.DeepEqual(restored, answers[i].Upgraded) {
			answers[i].Restored = restored
		}
	}
	return answers
}

func appendTexts(texts *strings.Builder, value any) {
	switch value := value.(type) {
	case string:
		texts.WriteString(value + "\n")
	case []any:
		for _, inner := range value {
			appendTexts(texts, inner)
		}
	case rig.JSON:
		for _, inner := range value {
			appendTexts(texts, inner)
		}
	}
}

// promised is what two readings share, less any prose that was not stored and is therefore the program's own.
func promised(first, second any, stored string) any {
	switch first := first.(type) {
	case rig.JSON:
		other, _ := second.(rig.JSON)
		shared := rig.JSON{}
		for key, value := range first {
			if otherValue, both := other[key]; both {
				shared[key] = promised(value, otherValue, stored)
			}
		}
		return shared
	case []any:
		other, _ := second.([]any)
		if len(other) != len(first) {
			return anyValue
		}
		shared := make([]any, len(first))
		for i := range first {
			shared[i] = promised(first[i], other[i], stored)
		}
		return shared
	case string:
		if strings.Contains(first, " ") && !strings.HasPrefix(first, "-----BEGIN") && !strings.Contains(stored, first) {
			return anyText
		}
	}
	if first != second {
		return anyValue
	}
	return first
}

func encode[T any](t testing.TB, value T) []byte {
	t.Helper()
	content, err := json.MarshalIndent(value, "", " ")
	require.NoError(t, err)
	return append(content, '\n')
}

func (r release) writeFacts(t *testing.T, name string, facts []string) {
	t.Helper()
	slices.Sort(facts)
	r.write(t, name, []byte(strings.Join(slices.Compact(facts), "\n")+"\n"))
}

func (r release) write(t *testing.T, name string, content []byte) {
	t.Helper()
	if strings.HasSuffix(name, ".gz") {
		var zipped bytes.Buffer
		writer, err := gzip.NewWriterLevel(&zipped, gzip.BestCompression)
		require.NoError(t, err)
		_, err = writer.Write(content)
		require.NoError(t, err)
		require.NoError(t, writer.Close())
		content = zipped.Bytes()
	}
	require.NoError(t, os.WriteFile(filepath.Join(r.folder, name), content, 0o644))
}
