package demo

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"auditorium/models"
)

// tour follows a harm from the moment it is noticed to those who can mend it. Any other stop is listed after it.
var tour = []models.Key{
	"demo.stop.screenshot", "demo.stop.report", "demo.stop.description", "demo.stop.study", "demo.stop.judge", "demo.stop.vote",
	"demo.stop.minority", "demo.stop.received", "demo.stop.letter", "demo.stop.desk", "demo.stop.retest", "demo.stop.dossier",
}

// stop is a page worth seeing, and the account to see it as.
type stop struct {
	title models.Key
	at    *community
	as    models.Actor
	path  string
}

func (p stop) why() models.Key { return p.title + ".why" }

func (s *stage) addStop(title models.Key, at *community, as models.Actor, path string) {
	s.stops = append(s.stops, stop{title: title, at: at, as: as, path: path})
}

// arrangeStops puts the tour's stops first, and in its order.
func (s *stage) arrangeStops() {
	place := func(p stop) int {
		if n := slices.Index(tour, p.title); n >= 0 {
			return n
		}
		return len(tour)
	}
	slices.SortStableFunc(s.stops, func(a, b stop) int { return cmp.Compare(place(a), place(b)) })
}

// stopAt is the number of the tour's stop that a page is, from zero, or -1.
func (s *stage) stopAt(c *community, path string) int {
	select {
	case <-s.ready:
	default:
		return -1
	}
	return slices.IndexFunc(s.stops[:min(len(tour), len(s.stops))], func(p stop) bool {
		page, _, _ := strings.Cut(p.path, "#")
		return p.at == c && page == path
	})
}

func (s *stage) stopURL(n int) string {
	return s.stops[n].at.Site.URL(controlsPath + "/tour/" + strconv.Itoa(n))
}
