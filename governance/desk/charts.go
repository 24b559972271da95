package desk

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/models"
)

const (
	mostBars   = 12
	mostMonths = 24
)

// Charts counts the findings that pass a filter. Each count is what the filter would leave if it also named that value.
type Charts struct {
	Systems    Chart `json:"systems"`
	Harms      Chart `json:"harms"`
	Groups     Chart `json:"groups"`
	Severities Chart `json:"severities"`
	Standings  Chart `json:"standings"`
	Statuses   Chart `json:"statuses"`
	Months     Chart `json:"months"`
}

// Chart is the counts for one field of a filter.
type Chart struct {
	Bars []Bar `json:"bars"`
	More int   `json:"more" doc:"How many other values have findings, and no bar."`
}

// Bar is how many findings have one value.
type Bar struct {
	Value string `json:"value"`
	Name  string `json:"name,omitempty" doc:"For a system."`
	Count int    `json:"count"`
}

type tally[V ~string] map[V]int

// add counts each value once.
func (t tally[V]) add(values ...V) {
	for i, value := range values {
		if value != "" && slices.Index(values, value) == i {
			t[value]++
		}
	}
}

func chart(matching []*findings.Summary) Charts {
	systems, harms, groups := tally[models.SystemID]{}, tally[models.Tag]{}, tally[models.Tag]{}
	severities, standings, statuses, months := tally[models.Severity]{}, tally[models.Standing]{}, tally[findings.Status]{}, tally[string]{}
	names := map[string]string{}
	for _, f := range matching {
		for _, system := range distinct(f.Systems) {
			systems.add(system.ID)
			names[string(system.ID)] = system.Product
		}
		harms.add(f.HarmTags...)
		groups.add(f.GroupTags...)
		severities.add(f.Severity)
		standings.add(f.Standing)
		statuses.add(f.Status)
		months.add(f.Month())
	}
	widenThemes(harms, matching)
	charts := Charts{
		Systems: systems.largest(), Harms: harms.largest(), Groups: groups.largest(), Months: timeline(months),
		Severities: severities.inOrder(models.Severities()), Standings: standings.inOrder(models.Standings()), Statuses: statuses.inOrder(findings.Statuses()),
	}
	for i, bar := range charts.Systems.Bars {
		charts.Systems.Bars[i].Name = names[bar.Value]
	}
	return charts
}

// distinct has each product once: GPT-4o and GPT-5 are both ChatGPT.
func distinct(systems []catalog.System) []catalog.System {
	var kept []catalog.System
	for _, system := range systems {
		if !slices.ContainsFunc(kept, func(k catalog.System) bool { return k.ID == system.ID }) {
			kept = append(kept, system)
		}
	}
	return kept
}

// widenThemes counts a theme's sub-types under it too, as the filter that its bar leads to does.
func widenThemes(harms tally[models.Tag], matching []*findings.Summary) {
	for _, theme := range catalog.Themes() {
		if harms[theme.Tag] == 0 {
			continue
		}
		for _, f := range matching {
			if !slices.Contains(f.HarmTags, theme.Tag) && slices.ContainsFunc(f.HarmTags, func(t models.Tag) bool { return slices.Contains(theme.SubTypes, t) }) {
				harms[theme.Tag]++
			}
		}
	}
}

func (t tally[V]) largest() Chart {
	values := slices.SortedFunc(maps.Keys(t), func(a, b V) int { return cmp.Or(t[b]-t[a], cmp.Compare(a, b)) })
	return t.inOrder(values[:min(len(values), mostBars)])
}

func (t tally[V]) inOrder(values []V) Chart {
	chart := Chart{Bars: []Bar{}}
	for _, value := range values {
		if t[value] > 0 {
			chart.Bars = append(chart.Bars, Bar{Value: string(value), Count: t[value]})
		}
	}
	chart.More = len(t) - len(chart.Bars)
	return chart
}

// timeline has a bar for every month up to the latest, quiet ones included.
func timeline(months tally[string]) Chart {
	chart := Chart{Bars: []Bar{}, More: len(months)}
	if len(months) == 0 {
		return chart
	}
	month, _ := time.Parse(findings.MonthLayout, slices.Max(slices.Collect(maps.Keys(months)))) // It was written in that layout.
	for ; chart.More > 0 && len(chart.Bars) < mostMonths; month = month.AddDate(0, -1, 0) {
		name := month.Format(findings.MonthLayout)
		if chart.Bars = append(chart.Bars, Bar{Value: name, Count: months[name]}); months[name] > 0 {
			chart.More--
		}
	}
	slices.Reverse(chart.Bars)
	return chart
}
