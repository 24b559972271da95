package vocab

import (
	"bytes"
	"encoding/json"
	"fmt"

	"auditorium/governance/findings"
	"auditorium/models"
)

// A finding that is too large for its Note is read whole from two addresses below the Note's id. Both answer plain JSON.
const (
	// PartsPath answers Parts, and takes ?after=.
	PartsPath = "/parts"
	// EvidencePath answers EvidenceBatch, and takes ?key=, up to MaxEvidenceKeys times.
	EvidencePath    = "/evidence"
	MaxEvidenceKeys = 50
)

// maxPartObjects is above the largest report: 24 pieces of evidence, of 2,000 turns each.
const maxPartObjects = 60_000

type (
	// Parts is one page of a finding's lists, in order. Its reports name their evidence and do not hold it.
	Parts struct {
		// Revision is the Note's time of revision, in seconds. Pages of different revisions do not belong together.
		Revision  int64      `json:"revision"`
		Systems   []System   `json:"systems,omitempty"`
		Dissents  []Dissent  `json:"dissents,omitempty"`
		Responses []Response `json:"responses,omitempty"`
		Reports   []Report   `json:"reports,omitempty"`
		Studies   []Study    `json:"studies,omitempty"`
		// Next is the value of ?after= for the next page, or zero on the last.
		Next int `json:"next,omitempty"`
	}

	// OmittedEvidence names the evidence of a report that travels without it.
	OmittedEvidence struct {
		Key    models.ID `json:"key"`
		Pieces int       `json:"pieces"`
		Bytes  int       `json:"bytes"`
	}

	// EvidenceBatch is the evidence for some of the keys that were asked for: at least one, unless consent for all has gone.
	EvidenceBatch map[models.ID][]Evidence
)

// ReportsOf is the part of each report that leaves the instance.
func ReportsOf(views []findings.Report) ([]Report, error) { return copyByName[[]Report](views) }

// ReceivedEvidence is evidence from another server as package findings takes it.
func ReceivedEvidence(pieces []Evidence) ([]models.Evidence, error) {
	return copyByName[[]models.Evidence](pieces)
}

// DecodePart reads a stranger's Parts or EvidenceBatch. It counts the objects first, since each costs far more in memory than in JSON.
func DecodePart[T Parts | EvidenceBatch](data []byte) (part T, _ error) {
	if objects, depth := measure(data); objects > maxPartObjects || depth > MaxDepth || bytes.Count(data, []byte(`,"`)) > 20*maxPartObjects {
		return part, fmt.Errorf("a part of a finding has more than %d objects, or is nested too deeply", maxPartObjects)
	}
	// Decoded and encoded again, as in a Note, to drop what no database would store.
	var plain any
	if err := json.Unmarshal(data, &plain); err != nil {
		return part, err
	}
	return copyByName[T](withoutNUL(plain))
}
