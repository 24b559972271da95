package findings

import (
	"slices"
	"time"

	"auditorium/audit/catalog"
	"auditorium/audit/studies"
	"auditorium/internal/lists"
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

	Reports       int           `json:"report_count"`
	Evidence      int           `json:"evidence_count"`
	Verifications int           `json:"verification_count" doc:"Checks of its reports by other members."`
	Understood    int           `json:"understood_count" doc:"The checks that could follow the reasoning."`
	Surprise      int           `json:"surprise_count" doc:"Public comments that say that a report surprised them."`
	DissentCount  int           `json:"dissent_count"`
	Ballots       models.Totals `json:"ballots" doc:"The totals of the vote that was most divided."`

	Letters    []Letter   `json:"letters"`
	Status     Status     `json:"status"`
	AnsweredAt *time.Time `json:"answered_at,omitempty" doc:"When the first response that was not a question came."`
	// ByDeveloper tells a developer's answer from one that anyone could have sent.
	ByDeveloper bool      `json:"answered_by_developer" doc:"An answer came from someone whom the community recognises."`
	PublishedAt time.Time `json:"published_at"`
	UpdatedAt   time.Time `json:"updated_at"`

	// Study has no cases.
	Study *studies.Study `json:"study,omitempty" doc:"Its community's latest study that tests no claimed fix."`

	statusLine  models.Message
	touches     int64
	size        int
	takenBackAt *time.Time
	// gone marks a finding that was withdrawn or hidden, of which only ID, URL, Origin.Local and UpdatedAt are left.
	gone bool
}

// Summarise keeps the counts of a finding's reports, dissent and responses, and files its labels under the merges.
func Summarise(f Finding, merges catalog.Merges) *Summary {
	summary := &Summary{
		ID: f.ID, URL: f.URL, Origin: f.Origin, Title: f.Title, Standing: f.Standing, Severity: f.Severity,
		Excerpt: markup.Excerpt(markup.PlainText(markup.Markdown(f.Text)), excerptLength),
		Systems: mergedSystems(f.Systems, merges), HarmTags: lists.Map(f.HarmTags, merges.Tag), GroupTags: lists.Map(f.GroupTags, merges.Tag),
		Reports: len(f.Reports), DissentCount: f.DissentCount, Status: f.Status, statusLine: f.StatusLine(),
		Letters: f.Letters, PublishedAt: f.PublishedAt, UpdatedAt: f.UpdatedAt,
	}
	if study, found := studies.Latest(f.Studies); found {
		study.Cases = []studies.Case{}
		summary.Study = &study
	}
	for _, report := range f.Reports {
		summary.Evidence += report.Pieces()
		summary.Verifications += report.Verifications.Total
		summary.Understood += report.Verifications.Understood
		summary.Surprise += report.Comments.Surprise
	}
	for _, vote := range f.Votes {
		if min(vote.Yes, vote.No) > min(summary.Ballots.Yes, summary.Ballots.No) || summary.Ballots.Cast() == 0 {
			summary.Ballots = vote.Totals
		}
	}
	for _, response := range slices.Backward(f.Responses) {
		if response.Status() != Unanswered {
			summary.AnsweredAt, summary.ByDeveloper = new(response.CreatedAt), summary.ByDeveloper || response.Verified
		}
	}
	return summary
}

func mergedSystems(systems []catalog.System, merges catalog.Merges) []catalog.System {
	return lists.Map(systems, func(system catalog.System) catalog.System {
		if original := merges.System(system.Name); original != system.ID {
			return catalog.Resolve(string(original))
		}
		return system
	})
}

// StatusLine is Status with its counts, or with whose word it rests on.
func (s *Summary) StatusLine() models.Message { return s.statusLine }

// DissentLine says how much dissent there is.
func (s *Summary) DissentLine() models.Message { return dissentLine(s.DissentCount) }

// Month is when the finding was published, as a Filter names it.
func (s *Summary) Month() string { return s.PublishedAt.UTC().Format(MonthLayout) }

// Wait is how long the first answer took, if there is one. Clocks of two servers may differ, so it is never negative.
func (s *Summary) Wait() (wait time.Duration, answered bool) {
	if s.AnsweredAt == nil {
		return 0, false
	}
	return max(s.AnsweredAt.Sub(s.PublishedAt), 0), true
}
