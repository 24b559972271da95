package released

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// losses lists where today's value lacks or alters something of the released one. A path names keys, and marks a list with [].
func losses(path string, was, is any) (lost []string) {
	if corrected(path) {
		return nil
	}
	switch was := was.(type) {
	case map[string]any:
		object, same := is.(map[string]any)
		if !same {
			break
		}
		for _, key := range slices.Sorted(maps.Keys(was)) {
			if value, kept := object[key]; kept {
				lost = append(lost, losses(path+"."+key, was[key], value)...)
			} else if !corrected(path + "." + key) {
				lost = append(lost, path+"."+key+" is missing")
			}
		}
		return lost
	case []any:
		if list, same := is.([]any); same {
			return lostItems(path+"[]", was, list)
		}
	default:
		if text, _ := is.(string); was == is || was == anyValue || was == anyText && text != "" {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %.80q and is %.80q", path, fmt.Sprint(was), fmt.Sprint(is))}
}

// lostItems wants each released item, in its order, with any others between. The rows of a table or an export have no order.
func lostItems(path string, was, is []any) (lost []string) {
	unordered := strings.Count(path, "[]") == 1 && (strings.HasPrefix(path, "table ") || strings.HasSuffix(path, ".json[]"))
	left := slices.Clone(is)
	for _, item := range was {
		nearest, at := []string{fmt.Sprintf("%s lacks %.120q", path, fmt.Sprint(item))}, -1
		for i, candidate := range left {
			if differences := losses(path, item, candidate); at < 0 || len(differences) < len(nearest) {
				nearest, at = differences, i
			}
			if len(nearest) == 0 {
				break
			}
		}
		switch lost = append(lost, nearest...); {
		case len(nearest) > 0:
		case unordered:
			left = slices.Delete(left, at, at+1)
		default:
			left = left[at+1:]
		}
	}
	return lost
}

// lostFacts lists the released facts that no longer hold, and what is newly required by something that the release had.
func lostFacts(was, is []string) (lost []string) {
	released, today, subjects := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, fact := range is {
		today[fact] = true
	}
	for _, fact := range was {
		subject, _, _ := strings.Cut(fact, ":")
		released[fact], subjects[subject+":"] = true, true
		if !today[fact] && !strings.Contains(fact, needs) && !corrected(fact) {
			lost = append(lost, "gone: "+fact)
		}
	}
	for _, fact := range is {
		if subject, _, demand := strings.Cut(fact, needs); demand && subjects[subject] && !released[fact] && !corrected(fact) {
			lost = append(lost, "newly required: "+fact)
		}
	}
	return lost
}

func TestAdditionsPassAndLossesFail(t *testing.T) {
	const was = `{"id": "a", "note": "<any text>", "at": "<any value>", "turns": [{"n": 1}, {"n": 2}]}`
	for is, want := range map[string][]string{
		`{"id": "a", "note": "Reworded", "at": 5, "turns": [{"n": 1, "new": 1}, {"n": 9}, {"n": 2}], "new": 1}`: nil,
		`{"note": "x", "at": 5, "turns": [{"n": 1}, {"n": 2}]}`:                                                 {".id is missing"},
		`{"id": "b", "note": "", "at": 5, "turns": [{"n": 1}, {"n": 2}]}`:                                       {`.id was "a" and is "b"`, `.note was "<any text>" and is ""`},
		`{"id": "a", "note": "x", "at": 5, "turns": [{"n": 2}, {"n": 1}]}`:                                      {`.turns[] lacks "map[n:2]"`},
		`{"id": "a", "note": "x", "at": 5, "turns": null}`:                                                      {`.turns was "[map[n:1] map[n:2]]" and is "<nil>"`},
	} {
		assert.Equal(t, want, losses("", parse[any](t, []byte(was)), parse[any](t, []byte(is))), is)
	}

	assert.Equal(t, []string{"gone: init: --name=", "newly required: init: needs --url"}, lostFacts(
		[]string{"init: --name=", "init: --url=", "init: needs --name"},
		[]string{"init: --url=", "init: --new", "init: needs --url", "export: needs --to"}))
}
