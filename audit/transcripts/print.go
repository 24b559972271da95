package transcripts

import (
	"bufio"
	"context"
	"encoding/json"
	"io"

	"auditorium/internal/i18n"
)

type printedSkip struct {
	Reason string `json:"reason"`
	Code   Reason `json:"code"`
	Title  string `json:"title,omitempty"`
	File   string `json:"file,omitempty"`
}

// Print writes the whole export as one JSON object, a conversation at a time. If it holds none, nothing is written.
func (e *Export) Print(ctx context.Context, w io.Writer, options Options) (Summary, error) {
	out := bufio.NewWriter(w) // It keeps its first error for Flush to return.
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	before := `{"conversations":[` + "\n"
	summary, err := e.Read(ctx, options, func(c Conversation) error {
		_, _ = out.WriteString(before)
		before = ","
		return encoder.Encode(c)
	})
	if err != nil {
		return summary, err
	}
	skipped := make([]printedSkip, len(summary.Skipped))
	for i, skip := range summary.Skipped {
		skipped[i] = printedSkip{Reason: i18n.M(ctx, skip.Reason.Message()), Code: skip.Reason, Title: skip.Title, File: skip.File}
	}
	rest, err := json.Marshal(struct {
		Skipped   []printedSkip  `json:"skipped"`
		SkippedBy map[Reason]int `json:"skipped_counts,omitempty"`
		Memory    []Trace        `json:"memory,omitempty"`
	}{skipped, summary.SkippedBy, summary.Memory})
	if err != nil {
		return summary, err
	}
	_, _ = out.WriteString("]," + string(rest[len("{"):]) + "\n")
	return summary, out.Flush()
}
