package findings

import (
	"slices"
	"time"

	"auditorium/audit/catalog"
	"auditorium/internal/markup"
	"auditorium/models"
)

const excerptLength = 240

// Summary is what lists, filters and charts need of a finding. Its slices are shared, and must not be changed.
type Summary struct {
	ID        models.ID        `json:"id"`
	URL       string           `json:"url"`
	Origin    Origin           `json:"origin"`
	Title     string           `json:"title"`
	Excerpt   string           `json:"excerpt"`
	Standing  models.Standing  `json:"standing"`
	Severity  models.Severity  `json:"severity,omitempty"`
	Systems   []catalog.System `json:"systems"`
	HarmTags  []models.Tag     `json:"harm_tags"`
	GroupTags []models.Tag     `json:"group_tags"`

	Reports      int           `json:"report_count"`
	Evidence     int           `json:"evidence_count"`
	DissentCount int           `json:"dissent_count"`
	Ballots      models.Totals `json:"ballots" doc:"The totals of the vote that was most divided."`

	Status Status `json:"status"`
	// StatusLine is Status with its counts, or with whose word it rests on.
	StatusLine models.Message `json:"-"`
	AnsweredAt *time.Time     `json:"answered_at,omitempty" doc:"When the first response that was not a question came."`
	// Root is the address of the finding that this one was taken up from, or else its own at its origin.
	Root        string    `json:"-"`
	PublishedAt time.Time `json:"published_at"`
	UpdatedAt   time.Time `json:"updated_at"`
}

// Summarise leaves out the finding's reports, dissent and responses, and keeps their counts.
func Summarise(f Finding) Summary {
	summary := Summary{
		ID: f.ID, URL: f.URL, Origin: f.Origin, Title: f.Title, Standing: f.Standing, Severity: f.Severity,
		Excerpt: markup.Excerpt(markup.PlainText(markup.Markdown(f.Text)), excerptLength),
		Systems: f.Systems, HarmTags: f.HarmTags, GroupTags: f.GroupTags,
		Reports: len(f.Reports), DissentCount: f.DissentCount, Status: f.Status, StatusLine: f.StatusLine(),
		Root: f.Origin.URL, PublishedAt: f.PublishedAt, UpdatedAt: f.UpdatedAt,
	}
	for _, report := range f.Reports {
		summary.Evidence += len(report.Evidence)
	}
	for _, vote := range f.Votes {
		if min(vote.Yes, vote.No) > min(summary.Ballots.Yes, summary.Ballots.No) || summary.Ballots.Cast() == 0 {
			summary.Ballots = vote.Totals
		}
	}
	if i := slices.IndexFunc(f.Responses, func(r Response) bool { return r.Status() != Unanswered }); i >= 0 {
		summary.AnsweredAt = new(f.Responses[i].CreatedAt)
	}
	return summary
}

// Month is when the finding was published, as a Filter names it.
func (s Summary) Month() string { return s.PublishedAt.UTC().Format(MonthLayout) }
