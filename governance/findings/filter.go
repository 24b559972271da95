package findings

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"auditorium/audit/catalog"
	"auditorium/models"
)

// MonthLayout is how a Filter names a month.
const MonthLayout = "2006-01"

// Filter narrows the findings in a list, a feed, a webhook or an export. The zero Filter passes all of them.
type Filter struct {
	System    string `query:"system" json:"system,omitempty" doc:"An id or any name: GPT-4o finds ChatGPT."`
	Developer string `query:"developer" json:"developer,omitempty"`
	Tag       string `query:"tag" json:"tag,omitempty" doc:"A harm or a group. A theme includes its sub-types."`
	Group     string `query:"group" json:"group,omitempty" doc:"Who is affected."`
	Severity  string `query:"severity" json:"severity,omitempty" doc:"low, medium, high or critical; several with commas."`
	Standing  string `query:"standing" json:"standing,omitempty" doc:"accepted, minority or retired; several with commas."`
	Status    string `query:"status" json:"status,omitempty" doc:"Such as unanswered or still_happening; several with commas."`
	Month     string `query:"month" json:"month,omitempty" doc:"Of publication, as 2026-03."`
	Origin    string `query:"origin" json:"origin,omitempty" doc:"local or received."`
}

// The values of Filter.Origin.
const (
	OriginLocal    = "local"
	OriginReceived = "received"
)

func (f *Filter) fields() map[string]*string {
	return map[string]*string{
		"system": &f.System, "developer": &f.Developer, "tag": &f.Tag, "group": &f.Group,
		"severity": &f.Severity, "standing": &f.Standing, "status": &f.Status, "month": &f.Month, "origin": &f.Origin,
	}
}

// ReadFilter takes a filter from a query string or a form.
func ReadFilter(value func(name string) string) Filter {
	var filter Filter
	for name, field := range filter.fields() {
		*field = strings.TrimSpace(value(name))
	}
	return filter
}

// ParseFilter reads what Filter.Encode wrote.
func ParseFilter(encoded string) Filter {
	values, _ := url.ParseQuery(encoded) // Encode writes only what parses.
	return ReadFilter(values.Get)
}

// Values is the fields that are set.
func (f Filter) Values() url.Values {
	values := url.Values{}
	for name, field := range f.fields() {
		if *field != "" {
			values.Set(name, *field)
		}
	}
	return values
}

// With is the filter with one field, named as in a query string, replaced.
func (f Filter) With(name, value string) Filter {
	*f.fields()[name] = value
	return f
}

// Encode is the filter as a query string.
func (f Filter) Encode() string { return f.Values().Encode() }

// On adds the filter to an address.
func (f Filter) On(address string) string {
	switch {
	case f == Filter{}:
		return address
	case strings.Contains(address, "?"):
		return address + "&" + f.Encode()
	}
	return address + "?" + f.Encode()
}

// Check refuses a value that could never match, so that a slip is not taken for a quiet week.
func (f Filter) Check() error {
	var problems models.Problems
	problems.Optional("system", f.System, models.MaxTitle)
	problems.Optional("developer", f.Developer, models.MaxTitle)
	problems.Optional("tag", f.Tag, models.MaxTitle)
	problems.Optional("group", f.Group, models.MaxTitle)
	checkEach(&problems, "severity", f.Severity, models.Severities())
	checkEach(&problems, "standing", f.Standing, models.Standings())
	checkEach(&problems, "status", f.Status, Statuses())
	checkEach(&problems, "origin", f.Origin, []string{OriginLocal, OriginReceived})
	if _, err := time.Parse(MonthLayout, f.Month); err != nil && f.Month != "" {
		problems.Add("month", models.Msg("finding.error.month"))
	}
	return problems.Err()
}

func checkEach[T ~string](problems *models.Problems, field, list string, choices []T) {
	values := Listed[T](list)
	if i := slices.IndexFunc(values, func(value T) bool { return !slices.Contains(choices, value) }); i >= 0 {
		models.OneOf(problems, field, values[i], choices)
	}
}

// Listed splits a field that takes several values.
func Listed[T ~string](list string) []T {
	var values []T
	for value := range strings.FieldsFuncSeq(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' }) {
		values = append(values, T(value))
	}
	return values
}

// Matcher reports whether a finding, summarised under the same merges, passes the filter.
func (f Filter) Matcher(merges catalog.Merges) func(*Summary) bool {
	systems, developer := append(catalog.SystemsNamed(f.System), merges.System(f.System)), catalog.Slug(f.Developer)
	isSystem := func(s catalog.System) bool { return slices.Contains(systems, s.ID) }
	isDeveloper := func(s catalog.System) bool { return catalog.Slug(s.Developer) == developer }
	isTag, isGroup := under(merges.Tag(models.Tag(f.Tag))), under(merges.Tag(models.Tag(f.Group)))
	severity, standing, status := among[models.Severity](f.Severity), among[models.Standing](f.Standing), among[Status](f.Status)
	origin := among[string](f.Origin)
	return func(s *Summary) bool {
		return (f.System == "" || slices.ContainsFunc(s.Systems, isSystem)) &&
			(f.Developer == "" || slices.ContainsFunc(s.Systems, isDeveloper)) &&
			(f.Tag == "" || slices.ContainsFunc(s.HarmTags, isTag) || slices.ContainsFunc(s.GroupTags, isTag)) &&
			(f.Group == "" || slices.ContainsFunc(s.GroupTags, isGroup)) &&
			(f.Month == "" || s.Month() == f.Month) &&
			severity(s.Severity) && standing(s.Standing) && status(s.Status) && origin(s.Origin.kind())
	}
}

func (o Origin) kind() string {
	if o.Local {
		return OriginLocal
	}
	return OriginReceived
}

func among[T ~string](list string) func(T) bool {
	values := Listed[T](list)
	return func(value T) bool { return len(values) == 0 || slices.Contains(values, value) }
}

// under matches a tag and, if it is a theme, its sub-types.
func under(theme models.Tag) func(models.Tag) bool {
	family := catalog.Family(theme)
	return func(tag models.Tag) bool { return slices.Contains(family, tag) }
}
