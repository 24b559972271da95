package exports

import (
	"archive/zip"
	_ "embed"
	"io"

	"auditorium/governance/findings"
	"auditorium/internal/lists"
)

//go:embed inspect_task.py
var inspectTask string

// sample is a line of an Inspect dataset. It never has the fields that copy files or run scripts.
type sample struct {
	ID       string    `json:"id"`
	Input    []message `json:"input"`
	Target   string    `json:"target,omitempty"`
	Metadata facts     `json:"metadata"`
}

func samples(f findings.Finding) []sample {
	return lists.Map(replays(f), func(r replay) sample {
		facts := r.facts(f, verbatim)
		facts.Criterion = r.criterion(f)
		return sample{ID: r.id, Input: r.input, Target: r.expected, Metadata: facts}
	})
}

// writeInspectTask keeps the program and the cases in two files, so that no member's text is ever run as Python.
func writeInspectTask(w io.Writer, all Findings) error {
	archive := zip.NewWriter(w)
	task, err := archive.Create("task.py")
	if err != nil {
		return err
	}
	if _, err := io.WriteString(task, inspectTask); err != nil {
		return err
	}
	cases, err := archive.Create("cases.jsonl")
	if err != nil {
		return err
	}
	if err := lines(samples)(cases, all); err != nil {
		return err
	}
	return archive.Close()
}
