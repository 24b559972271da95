package exports

import (
	"crypto/sha256"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/jsonstream"
	"auditorium/models"
)

// The forms of a citation. It names the finding's version, and its address at the community that published it.
const (
	PlainCitation Format = "citation"
	BibTeX        Format = "bibtex"
	CSL           Format = "csl"
)

// Citations lists the formats that cite a finding and do not hold it.
func Citations() []Format { return []Format{PlainCitation, BibTeX, CSL} }

// Cite is a citation in plain text.
func Cite(f findings.Finding, in i18n.Printer) string {
	return oneLine(in.Print(models.Msg("cite.plain",
		"community", f.Origin.Name, "date", f.PublishedAt.UTC().Format(time.DateOnly), "title", f.Title,
		"version", strconv.Itoa(f.Version), "url", f.Origin.URL,
	).Phrase("kind", models.Named("cite.kind", f.Standing))))
}

// citationKey is the same on every server that holds the finding.
func citationKey(f findings.Finding) string {
	return fmt.Sprintf("finding-%.5x-v%d", sha256.Sum256([]byte(f.Origin.URL)), f.Version)
}

// citationNote keeps a minority's finding from being cited as its community's.
func citationNote(f findings.Finding) string {
	return oneLine(say(models.Msg("cite.note").Int("version", f.Version).Phrase("standing", f.FirstLine()).Phrase("dissent", f.DissentLine())))
}

// citeInBibTeX is an entry that BibTeX and BibLaTeX both read.
func citeInBibTeX(f findings.Finding) string {
	// BibTeX counts even escaped braces, so one on its own must be written by name.
	tex := strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\textbraceleft{}`, `}`, `\textbraceright{}`, `~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`,
		`<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`, `%`, `\%`, `&`, `\&`, `$`, `\$`, `#`, `\#`, `_`, `\_`,
	).Replace
	address := strings.NewReplacer(`{`, "%7B", `}`, "%7D", `\`, "%5C", " ", "%20").Replace(oneLine(f.Origin.URL))
	published := f.PublishedAt.UTC()
	var entry strings.Builder
	entry.WriteString("@misc{" + citationKey(f) + ",\n")
	for _, field := range [][2]string{
		// The inner braces keep a name from being split at "and", and a title's capitals.
		{"author", "{" + tex(oneLine(f.Origin.Name)) + "}"}, {"title", "{" + tex(oneLine(f.Title)) + "}"},
		{"year", strconv.Itoa(published.Year())}, {"date", published.Format(time.DateOnly)}, {"version", strconv.Itoa(f.Version)},
		// The classic styles ignore url and version.
		{"howpublished", tex(address)}, {"url", address}, {"note", tex(citationNote(f))},
	} {
		entry.WriteString("  " + field[0] + " = {" + field[1] + "},\n")
	}
	return entry.String() + "}\n"
}

type cslItem struct {
	ID     string    `json:"id"`
	Type   string    `json:"type"`
	Genre  string    `json:"genre"`
	Title  string    `json:"title"`
	Author []cslName `json:"author"`
	Issued struct {
		Parts [][]int `json:"date-parts"`
	} `json:"issued"`
	Version string `json:"version"`
	URL     string `json:"URL"`
	Note    string `json:"note"`
}

type cslName struct {
	Literal string `json:"literal"`
}

func csl(f findings.Finding) cslItem {
	item := cslItem{
		ID: citationKey(f), Type: "report", Genre: say(models.Named("cite.kind", f.Standing)), Title: f.Title, Author: []cslName{{f.Origin.Name}},
		Version: strconv.Itoa(f.Version), URL: f.Origin.URL, Note: citationNote(f),
	}
	year, month, day := f.PublishedAt.UTC().Date()
	item.Issued.Parts = [][]int{{year, int(month), day}}
	return item
}

// writeCSL writes one array, as reference managers expect even for one item.
func writeCSL(w io.Writer, all Findings) error {
	items := []cslItem{}
	for f, err := range all {
		if err != nil {
			return err
		}
		items = append(items, csl(f))
	}
	return jsonstream.Write(w, items)
}

// texts writes a text for each finding.
func texts(text func(findings.Finding) string) func(io.Writer, Findings) error {
	return func(w io.Writer, all Findings) error {
		for f, err := range all {
			if err == nil {
				_, err = io.WriteString(w, text(f)+"\n")
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
