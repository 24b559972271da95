package findings

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Letter is what anyone may know of a letter that was sent: never its address or its link.
type Letter struct {
	ID         models.ID  `json:"id"`
	Developer  string     `json:"developer"`
	Mailed     bool       `json:"mailed" doc:"A mail server took it. Otherwise a member says that they delivered it."`
	SentAt     time.Time  `json:"sent_at"`
	RemindedAt *time.Time `json:"reminded_at,omitempty"`
	AnsweredAt *time.Time `json:"answered_at,omitempty" doc:"The first answer through its link, or from someone who speaks for the developer."`
}

func (from *sources) readLetters(tx *database.Tx, drafts []draft) error {
	ids := lists.Map(drafts, func(d draft) models.ID { return d.ID })
	rows, err := database.All[models.Letter](tx.Where("finding_id IN ? AND sent_at IS NOT NULL", ids).Order("sent_at, id"))
	from.letters = grouped(rows, func(row models.Letter) models.ID { return row.FindingID })
	return err
}

// publicLetters is nil for no letters, so that a finding without any keeps the digest that it had.
func publicLetters(rows []models.Letter, responses []Response) (letters []Letter) {
	for _, row := range rows {
		letter := Letter{ID: row.ID, Developer: row.Developer, Mailed: row.State == models.LetterMailed, SentAt: *row.SentAt, RemindedAt: row.RemindedAt}
		if i := slices.IndexFunc(responses, letter.answeredBy); i >= 0 {
			letter.AnsweredAt = &responses[i].CreatedAt
		}
		letters = append(letters, letter)
	}
	return letters
}

func (l Letter) answeredBy(r Response) bool {
	return r.Status() != Unanswered && (r.Letter == l.ID || r.Verified && l.names(r.SpeaksFor) && !r.CreatedAt.Before(l.SentAt))
}

// names takes "OpenAI Trust & Safety" for OpenAI.
func (l Letter) names(developer string) bool {
	return developer != "" && strings.Contains("-"+catalog.Slug(l.Developer)+"-", "-"+catalog.Slug(developer)+"-")
}

// Concerns is false of a letter to the developer of some other system.
func (l Letter) Concerns(system catalog.System) bool {
	return system.Developer == "" || l.names(system.Developer) ||
		!slices.ContainsFunc(catalog.Systems(), func(other catalog.System) bool { return l.names(other.Developer) })
}

// Waited is how long the letter went, or has gone, unanswered. Clocks of two servers may differ, so it is never negative.
func (l Letter) Waited(now time.Time) time.Duration {
	if l.AnsweredAt != nil {
		now = *l.AnsweredAt
	}
	return max(now.Sub(l.SentAt), 0)
}

// tidyLetters holds the letters of a received finding to the limits of our own.
func (c *Content) tidyLetters() {
	c.Letters = slices.DeleteFunc(c.Letters, func(l Letter) bool {
		return l.Developer == "" || utf8.RuneCountInString(l.Developer) > models.MaxTitle || l.SentAt.IsZero()
	})
	c.Letters = c.Letters[:min(len(c.Letters), models.MaxLetters)]
}
