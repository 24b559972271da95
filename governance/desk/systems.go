package desk

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"auditorium/audit/catalog"
	"auditorium/governance/findings"
	"auditorium/internal/lists"
	"auditorium/models"
)

// System is an AI system's record: what was found, and what came of it.
type System struct {
	ID        models.SystemID `json:"id"`
	URL       string          `json:"url"`
	Name      string          `json:"name"`
	Developer string          `json:"developer,omitempty"`

	Findings    int `json:"finding_count"`
	NotTold     int `json:"not_told" doc:"Unanswered, and no letter has gone to its developer."`
	Told        int `json:"told_unanswered" doc:"Unanswered, though a letter has gone to its developer."`
	Answered    int `json:"answered"`
	ByDeveloper int `json:"answered_by_developer" doc:"Answered by someone whom the community recognises."`
	// MedianWait is zero when nothing was answered.
	MedianWait     int64 `json:"median_seconds_to_answer" doc:"From publication to the first answer, among those that have one."`
	FixClaimed     int   `json:"fix_claimed" doc:"Claims that members have not yet settled."`
	ConfirmedFixed int   `json:"confirmed_fixed"`
	StillHappening int   `json:"still_happening"`

	summaries []*findings.Summary
}

// Record is a System with one page of its findings, newest first.
type Record struct {
	System
	Items []*findings.Summary `json:"items"`
	Next  models.Cursor       `json:"next" nullable:"true"`
}

// Systems is those that have findings, in the order of their ids.
func (s *Service) Systems(ctx context.Context, paging models.Paging) (models.Page[System], error) {
	survey, err := s.survey(ctx)
	if err != nil {
		return models.Page[System]{}, err
	}
	return findings.PageOf(survey.systems(), paging, func(s System) findings.Place { return findings.Place{Key: string(s.ID)} }, nil)
}

// System finds one by any of its names. A system in the built-in catalogue has a record even with no findings.
func (s *Service) System(ctx context.Context, name string, paging models.Paging) (Record, error) {
	survey, err := s.survey(ctx)
	if err != nil {
		return Record{}, err
	}
	systems, id := survey.systems(), survey.index.SystemID(name)
	i, found := slices.BinarySearchFunc(systems, id, func(s System, id models.SystemID) int { return cmp.Compare(s.ID, id) })
	if !found {
		if known := catalog.Resolve(string(id)); known.Developer != "" {
			return Record{System: *newSystem(s.Site, known)}, nil
		}
		return Record{}, models.NotFound()
	}
	page, err := findings.PageOf(systems[i].summaries, paging, (*findings.Summary).Place, nil)
	return Record{System: systems[i], Items: page.Items, Next: page.Next}, err
}

func newSystem(site models.Site, named catalog.System) *System {
	return &System{ID: named.ID, URL: site.URL(models.SystemPath(named.ID)), Name: named.Product, Developer: named.Developer}
}

func tallySystems(site models.Site, standing []*findings.Summary) []System {
	byID := map[models.SystemID]*System{}
	for _, f := range standing {
		for _, named := range distinct(f.Systems) {
			if byID[named.ID] == nil {
				byID[named.ID] = newSystem(site, named)
			}
			byID[named.ID].summaries = append(byID[named.ID].summaries, f)
		}
	}
	return lists.Map(slices.Sorted(maps.Keys(byID)), func(id models.SystemID) System {
		byID[id].count()
		return *byID[id]
	})
}

// Letters is those of a finding's letters that concern the system.
func (s *System) Letters(f *findings.Summary) []findings.Letter {
	system := catalog.System{ID: s.ID, Developer: s.Developer}
	return slices.DeleteFunc(slices.Clone(f.Letters), func(l findings.Letter) bool { return !l.Concerns(system) })
}

func (s *System) count() {
	var waits []time.Duration
	statuses := tally[findings.Status]{}
	for _, f := range s.summaries {
		statuses.add(f.Status)
		if wait, answered := f.Wait(); answered {
			waits = append(waits, wait)
		} else if len(s.Letters(f)) > 0 {
			s.Told++
		} else {
			s.NotTold++
		}
		if f.ByDeveloper {
			s.ByDeveloper++
		}
	}
	s.Findings, s.Answered = len(s.summaries), len(waits)
	s.FixClaimed, s.ConfirmedFixed, s.StillHappening = statuses[findings.FixClaimed], statuses[findings.ConfirmedFixed], statuses[findings.StillHappening]
	if slices.Sort(waits); len(waits) > 0 {
		s.MedianWait = int64((waits[(len(waits)-1)/2]/2 + waits[len(waits)/2]/2).Round(time.Second).Seconds())
	}
}
