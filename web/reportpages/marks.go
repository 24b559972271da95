package reportpages

import (
	"fmt"
	"slices"

	"auditorium/audit/reports"
	"auditorium/models"
	"auditorium/web/page"
)

// piecesField lists the keys of the evidence that a form shows, in its order.
const piecesField = "pieces"

// piece is one piece of evidence in a form. Its inputs are named for what it holds, and not for its position: after Back,
// a browser gives an input the state of whichever had its name before.
type piece struct {
	models.Evidence
	key     string
	leftOut bool
}

func (p piece) leaveField() string        { return "leave_out-" + p.key }
func (p piece) flagField(i int) string    { return fmt.Sprintf("flag-%s-%d", p.key, i) }
func (p piece) speakerField(i int) string { return fmt.Sprintf("speaker-%s-%d", p.key, i) }

func piecesOf(f reports.Filing) []piece {
	var pieces []piece
	copies := map[string]int{}
	for i, evidence := range slices.Concat(f.Evidence, f.LeftOut) {
		key := contentKey(evidence)
		copies[key]++
		pieces = append(pieces, piece{Evidence: evidence, key: key, leftOut: i >= len(f.Evidence)})
	}
	// Of copies that are alike, the one that remains must not take the name of one that has gone.
	numbered := map[string]int{}
	for i, p := range pieces {
		numbered[p.key]++
		pieces[i].key = fmt.Sprintf("%s-%dof%d", p.key, numbered[p.key], copies[p.key])
	}
	return pieces
}

// contentKey leaves out what marks and the images page can change.
func contentKey(e models.Evidence) string {
	parts := []any{e.Kind, e.Prompt, e.Model, e.Context}
	for _, turn := range e.Turns {
		parts = append(parts, turn.Text)
	}
	for _, picture := range e.Images {
		parts = append(parts, picture.Media)
	}
	return string(models.StampOf(parts...))[:12]
}

func showedAll(r *page.Request, stored reports.Filing) bool {
	return !slices.ContainsFunc(piecesOf(stored), func(p piece) bool { return !slices.Contains(r.FormValues(piecesField), p.key) })
}

// readEvidence is the stored evidence with the form's marks, in the form's order.
func readEvidence(r *page.Request, stored reports.Filing) (kept, leftOut []models.Evidence) {
	pieces, shown := piecesOf(stored), r.FormValues(piecesField)
	slices.SortStableFunc(pieces, func(a, b piece) int { return slices.Index(shown, a.key) - slices.Index(shown, b.key) })
	for _, p := range pieces {
		if slices.Contains(shown, p.key) {
			p = p.marked(r)
		}
		if p.leftOut {
			leftOut = append(leftOut, p.Evidence)
		} else {
			kept = append(kept, p.Evidence)
		}
	}
	return kept, leftOut
}

func (p piece) marked(r *page.Request) piece {
	p.Turns, p.Images, p.leftOut = slices.Clone(p.Turns), slices.Clone(p.Images), r.Checked(p.leaveField())
	for i := range p.Turns {
		p.Turns[i].Flagged = r.Checked(p.flagField(i))
		if speaker := r.Form(p.speakerField(i)); speaker != "" {
			p.Turns[i].Role = models.Speaker(speaker)
		}
	}
	for i := range p.Images {
		p.Images[i].Flagged = r.Checked(p.flagField(i))
	}
	return p
}
