// Package work shows a member the auditing that they have done, for them alone to keep or to hand in for credit or pay.
// It counts what is still stored, and records nothing of its own.
package work

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sheet"
	"auditorium/models"
	"auditorium/policies"
)

// Service reads members' records of work.
type Service struct {
	DB   *database.DB
	Site models.Site
}

// Period is what a record covers.
type Period struct {
	From      models.Day `query:"from" doc:"The first day, in UTC. Without it, the record goes back to the start."`
	To        models.Day `query:"to" doc:"The last day. Today, if left out."`
	Anonymous bool       `query:"anonymous" doc:"Count anonymous writing too. Its dates could show a reader that it is yours."`
}

// Counts is the work of a day, or of a whole period.
type Counts struct {
	Runs          int `json:"runs"`
	Flags         int `json:"flags"`
	Reports       int `json:"reports"`
	Comments      int `json:"comments"`
	Verifications int `json:"verifications"`
	Descriptions  int `json:"descriptions"`
}

// Activity is one of the Counts, by its name in JSON and in a statement.
type Activity struct {
	Name  string
	Count int
}

// Activities lists the counts, from exploring onwards.
func (c Counts) Activities() []Activity {
	return []Activity{
		{"runs", c.Runs}, {"flags", c.Flags}, {"reports", c.Reports},
		{"comments", c.Comments}, {"verifications", c.Verifications}, {"descriptions", c.Descriptions},
	}
}

// Day is one day on which the member worked.
type Day struct {
	Day models.Day `json:"day"`
	Counts
}

// Record is a member's work in counts alone: it holds no title, link or text.
type Record struct {
	Member string      `json:"member"`
	Site   models.Site `json:"site"`
	From   models.Day  `json:"from"`
	To     models.Day  `json:"to"`
	Totals Counts      `json:"totals"`
	Days   []Day       `json:"days" doc:"Oldest first."`
}

// Record is the actor's own.
func (s *Service) Record(ctx context.Context, actor models.Actor, period Period) (Record, error) {
	tx := s.DB.Read(ctx)
	record := Record{Member: actor.Handle, Site: s.Site, To: cmp.Or(period.To, models.DayOf(tx.Now))}
	var problems models.Problems
	from, _ := problems.Day("from", cmp.Or(period.From, models.DayOf(time.Unix(0, 0))))
	to, ok := problems.Day("to", record.To)
	if ok && to.Before(from) {
		problems.Add("to", models.Msg("work.error.backwards"))
	}
	if err := cmp.Or(policies.RequireAccount(actor), problems.Err()); err != nil {
		return Record{}, err
	}
	days := map[models.Day]Counts{}
	for _, source := range sources(tx, actor, period.Anonymous) {
		times, err := database.Column[time.Time](source.rows.Where("created_at >= ? AND created_at < ?", from, to.AddDate(0, 0, 1)), "created_at")
		if err != nil {
			return Record{}, err
		}
		*source.count(&record.Totals) = len(times)
		for _, day := range lists.Map(times, models.DayOf) {
			counts := days[day]
			*source.count(&counts)++
			days[day] = counts
		}
	}
	record.Days = lists.Map(slices.Sorted(maps.Keys(days)), func(day models.Day) Day { return Day{day, days[day]} })
	record.From = cmp.Or(period.From, record.To)
	if period.From == "" && len(record.Days) > 0 {
		record.From = record.Days[0].Day
	}
	return record, nil
}

type source struct {
	rows  *gorm.DB
	count func(*Counts) *int
}

func sources(tx *database.Tx, actor models.Actor, anonymous bool) []source {
	own := func(table, owner string) *gorm.DB { return tx.Table(table).Where(owner+" = ?", actor.ID) }
	written := func(table string) *gorm.DB {
		return own(table, "author_id").Where("anonymous IN ?", []bool{false, anonymous})
	}
	return []source{
		{own("runs", "owner_id"), func(c *Counts) *int { return &c.Runs }},
		{own("turn_flags", "member_id"), func(c *Counts) *int { return &c.Flags }},
		{written("reports"), func(c *Counts) *int { return &c.Reports }},
		{written("comments"), func(c *Counts) *int { return &c.Comments }},
		{own("verifications", "member_id"), func(c *Counts) *int { return &c.Verifications }},
		{written("descriptions"), func(c *Counts) *int { return &c.Descriptions }},
	}
}

// WriteStatement writes the actor's record as a sheet: a row for each day of work, and one for the whole period.
func (s *Service) WriteStatement(ctx context.Context, actor models.Actor, period Period, out io.Writer) error {
	record, err := s.Record(ctx, actor, period)
	if err != nil {
		return err
	}
	row := func(span string, from, to models.Day, counts Counts) []string {
		numbers := lists.Map(counts.Activities(), func(a Activity) string { return strconv.Itoa(a.Count) })
		return append([]string{record.Member, string(record.Site), span, string(from), string(to)}, numbers...)
	}
	names := lists.Map(record.Totals.Activities(), func(a Activity) string { return a.Name })
	rows := [][]string{append([]string{"member", "site", "row", "from", "to"}, names...)}
	for _, day := range record.Days {
		rows = append(rows, row("day", day.Day, day.Day, day.Counts))
	}
	file := sheet.NewWriter(out)
	for _, cells := range append(rows, row("total", record.From, record.To, record.Totals)) {
		if err := file.Row(cells...); err != nil {
			return err
		}
	}
	return file.Flush()
}
