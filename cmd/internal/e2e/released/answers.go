package released

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"auditorium/cmd/internal/e2e/rig"
	"auditorium/internal/database"
)

// reader is the sort of program that asks.
type reader string

const (
	asScript  reader = "script"
	asPeer    reader = "peer"
	asBrowser reader = "browser"
	// asDatabase reads a table's rows, so that what no route shows is held too.
	asDatabase reader = "table"
)

type question struct {
	As      reader
	Address string
	// Who is a handle, or empty for a visitor.
	Who string `json:",omitempty"`
}

// subject is how failures and corrections name a question.
func (q question) subject() string { return string(q.As) + " " + q.Address }

// answer is a question with what the release said. Each is a tree of JSON values.
type answer struct {
	question
	Upgraded any
	// Restored is set where a restored backup answered otherwise.
	Restored any `json:",omitempty"`
}

func (in instance) ask(t testing.TB, q question) any {
	t.Helper()
	if q.As == asDatabase {
		return in.rows(t, q.Address)
	}
	client := rig.NewClient(t, in.url, "")
	request := client.Request(http.MethodGet, q.Address, nil)
	request.Header.Set("Accept", map[reader]string{asScript: "*/*", asPeer: "application/activity+json", asBrowser: "text/html"}[q.As])
	if person, signedIn := in.people[q.Who]; signedIn && q.As == asBrowser {
		request.AddCookie(person.cookie())
	} else if signedIn {
		request.Header.Set("Authorization", "Bearer "+person.Token)
	}
	response := client.Do(request)
	said := map[string]any{"status": float64(response.Status)}
	if response.Status == http.StatusOK || response.Status == http.StatusGone && q.As == asPeer {
		kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
		said["type"], said["body"] = kind, decode(t, kind, []byte(response.Text))
	}
	return said
}

func (in instance) rows(t testing.TB, table string) any {
	t.Helper()
	rows := []any{}
	require.NoError(t, database.EachRow(in.DB.Read(t.Context()).Table(table), func(row database.Row) error {
		encoded, err := json.Marshal(row)
		columns := parse[map[string]any](t, encoded)
		for name, value := range columns {
			// A column that holds JSON may gain fields.
			if text, ok := value.(string); ok && strings.IndexAny(text, "[{") == 0 && json.Valid([]byte(text)) {
				columns[name] = parse[any](t, []byte(text))
			}
		}
		rows = append(rows, columns)
		return err
	}), "table %s: if a migration renamed it, add it to renamedTables", table)
	return rows
}

// decode makes a tree of whatever a program would parse. A page, or other prose, is only some text.
func decode(t testing.TB, kind string, content []byte) any {
	t.Helper()
	switch {
	case strings.Contains(kind, "json"):
		values := []any{}
		for lines := json.NewDecoder(bytes.NewReader(content)); lines.More(); {
			var value any
			require.NoError(t, lines.Decode(&value))
			values = append(values, value)
		}
		if strings.HasSuffix(kind, "+json") || kind == "application/json" {
			return values[0]
		}
		return values
	case strings.HasPrefix(kind, "image/"):
		return fmt.Sprintf("%x", sha256.Sum256(content))
	case strings.HasSuffix(kind, "xml"):
		var root element
		require.NoError(t, xml.Unmarshal(content, &root))
		return map[string]any{root.XMLName.Local: root.tree()}
	case kind == "text/csv":
		return decodeCSV(t, content)
	case kind == "application/zip":
		return decodeZip(t, content)
	}
	return anyText
}

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

func (e element) tree() map[string]any {
	tree := map[string]any{"text": strings.TrimSpace(e.Text)}
	for _, attribute := range e.Attributes {
		tree["@"+attribute.Name.Local] = attribute.Value
	}
	for _, child := range e.Children {
		siblings, _ := tree["<"+child.XMLName.Local+">"].([]any)
		tree["<"+child.XMLName.Local+">"] = append(siblings, child.tree())
	}
	return tree
}

func decodeCSV(t testing.TB, content []byte) any {
	t.Helper()
	lines, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	require.NoError(t, err)
	columns, rows := map[string]any{}, []any{}
	for position, name := range lines[0] {
		columns[name] = float64(position)
	}
	for _, line := range lines[1:] {
		row := map[string]any{}
		for position, cell := range line {
			row[lines[0][position]] = cell
		}
		rows = append(rows, row)
	}
	return map[string]any{"columns": columns, "rows": rows}
}

func decodeZip(t testing.TB, content []byte) any {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	kinds := map[string]string{".json": "application/json", ".csv": "text/csv", ".png": "image/png", ".jpg": "image/jpeg"}
	files := map[string]any{}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		require.NoError(t, err)
		files[file.Name] = decode(t, kinds[path.Ext(file.Name)], content)
	}
	return files
}
