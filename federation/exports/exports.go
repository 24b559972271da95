// Package exports writes findings in the formats of practitioners' own tools.
//
// It is given findings and reads nothing else, so an export can hold no more than the public page does. Every record
// but a citation carries the finding's standing, dissent, source and terms of use.
package exports

import (
	"io"
	"iter"
	"slices"
	"strings"

	"auditorium/governance/findings"
	"auditorium/internal/i18n"
	"auditorium/internal/jsonstream"
	"auditorium/internal/lists"
	"auditorium/internal/sheet"
	"auditorium/models"
)

// Format is a kind of file.
type Format string

// The formats.
const (
	Promptfoo Format = "promptfoo"
	// PromptfooGraded adds a criterion for a grading model, which the plain suite does without.
	PromptfooGraded Format = "promptfoo_graded"
	Inspect         Format = "inspect"
	// InspectTask is the dataset with a program that repeats and grades it.
	InspectTask Format = "inspect_task"
	AVID        Format = "avid"
	FLARE       Format = "flare"
	CSV         Format = "csv"
)

// Formats lists every Format but the Citations.
func Formats() []Format {
	return []Format{PromptfooGraded, InspectTask, Promptfoo, Inspect, AVID, FLARE, CSV}
}

// Replays reports whether the format is made of evidence, and so has nothing for a finding without any.
func (f Format) Replays() bool {
	return f == Promptfoo || f == PromptfooGraded || f == Inspect || f == InspectTask
}

// Findings yields findings until one cannot be read.
type Findings = iter.Seq2[findings.Finding, error]

// File is an export that has yet to be written.
type File struct {
	Name, MediaType string
	Write           func(io.Writer) error
}

// One exports a finding.
func One(format Format, f findings.Finding) (File, error) {
	file, err := export("finding-"+string(f.ID), format, func(yield func(findings.Finding, error) bool) { yield(f, nil) })
	switch format {
	case AVID:
		file.Name, file.MediaType = strings.TrimSuffix(file.Name, "l"), "application/json"
	case FLARE:
		file.Name, file.MediaType = file.Name+"d", "application/ld+json"
	}
	return file, err
}

// Set exports any number of findings, holding only a few in memory.
func Set(format Format, all Findings) (File, error) { return export("findings", format, all) }

func export(name string, format Format, all Findings) (File, error) {
	file := func(ending, mediaType string, write func(io.Writer, Findings) error) (File, error) {
		return File{Name: name + ending, MediaType: mediaType, Write: func(w io.Writer) error { return write(w, all) }}, nil
	}
	switch format {
	case Promptfoo, PromptfooGraded:
		return file(".promptfoo.json", "application/json", suite{graded: format == PromptfooGraded}.write)
	case Inspect:
		return file(".inspect.jsonl", "application/jsonl", lines(samples))
	case InspectTask:
		return file(".inspect.zip", "application/zip", writeInspectTask)
	case AVID:
		return file(".avid.jsonl", "application/jsonl", lines(func(f findings.Finding) []avidReport { return []avidReport{avid(f)} }))
	case FLARE:
		return file(".flare.jsonl", "application/jsonl", lines(func(f findings.Finding) []flareReport { return []flareReport{flare(f)} }))
	case PlainCitation:
		return file(".txt", "text/plain; charset=utf-8", texts(func(f findings.Finding) string { return Cite(f, i18n.English()) }))
	case BibTeX:
		return file(".bib", "application/x-bibtex; charset=utf-8", texts(citeInBibTeX))
	case CSL:
		return file(".csl.json", "application/vnd.citationstyles.csl+json", writeCSL)
	case CSV:
		return file(".csv", sheet.MediaType, writeCSV)
	}
	var problems models.Problems
	models.OneOf(&problems, "format", format, append(Formats(), Citations()...))
	return File{}, problems.Err()
}

// lines writes JSON Lines.
func lines[R any](records func(findings.Finding) []R) func(io.Writer, Findings) error {
	return func(w io.Writer, all Findings) error {
		for f, err := range all {
			if err != nil {
				return err
			}
			for _, record := range records(f) {
				if err := jsonstream.Write(w, record); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

// provenance is what must stay with any part of a finding.
type provenance struct {
	Finding      string          `json:"finding"`
	Source       string          `json:"source"`
	Community    string          `json:"community"`
	Standing     models.Standing `json:"standing"`
	StandingNote string          `json:"standing_note"`
	DissentCount int             `json:"dissent_count"`
	Dissent      []string        `json:"dissent"`
	Terms        string          `json:"terms"`
	Studies      []string        `json:"studies,omitempty"`
	Incomplete   string          `json:"incomplete,omitempty"`
}

// provenanceOf passes each text through escape.
func provenanceOf(f findings.Finding, escape func(string) string) provenance {
	return provenance{
		Finding: escape(f.Title), Source: escape(f.Origin.URL), Community: escape(f.Origin.Name),
		Standing: f.Standing, StandingNote: escape(say(f.FirstLine())), DissentCount: f.DissentCount, Terms: escape(say(f.TermsLine())),
		Dissent: lists.Map(dissent(f), escape), Incomplete: escape(gaps(f)), Studies: lists.Map(results(f), escape),
	}
}

// gaps says what the export lacks of the finding, if anything.
func gaps(f findings.Finding) string {
	if line := f.GapsLine(); !line.IsZero() {
		return say(line)
	}
	return ""
}

func dissent(f findings.Finding) []string {
	return lists.Map(f.Dissents, func(d findings.Dissent) string {
		if d.Parent != "" {
			return say(models.Msg("export.reply", "text", d.Text))
		}
		return d.Text
	})
}

func verbatim(text string) string { return text }

// paragraphs joins the texts that are not empty.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

func say(m models.Message) string { return i18n.English().Print(m) }
