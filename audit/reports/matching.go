package reports

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const (
	maxMatches = 3
	// maxCompared bounds the work to the newest descriptions.
	maxCompared = 2000
	// leastCloseness is a cosine. Below it, texts share little more than a stray word.
	leastCloseness = 0.08
	// stemLength makes "assumes", "assumed" and "assumption" one word, in any language that inflects at the end.
	stemLength = 5
)

// fillers are too common in English accounts of a chat to say what one is about. In other languages, rarity alone decides.
const fillers = ` a about after again ai all also am an and any are as asked assistant at be because been before but by can chat could
	did do does even for from had has have he her him his how i if in into is it its just like me more my no not of on once one or our
	out s said she should so some t than that the their them then there they this to told up us was we were what when where which who
	why will with would you your `

// Match is a description that may be about the same harm.
type Match struct {
	ID       models.ID       `json:"id"`
	Title    string          `json:"title"`
	Text     string          `json:"text"`
	Instead  string          `json:"instead"`
	Standing models.Standing `json:"standing"`
	Version  int             `json:"version"`
}

// SimilarDescriptions is up to three that the actor may see and that are not retired, the closest first.
// It compares words and nothing else: no model reads the text, and the text is not stored.
func SimilarDescriptions(tx *database.Tx, actor models.Actor, text string) ([]Match, error) {
	var candidates []Match
	err := newestFirst(tx, actor).Where("v.standing <> ?", models.StandingRetired).Limit(maxCompared).Scan(&candidates).Error
	return closest(text, candidates), err
}

// NamedDescriptions is those of the descriptions that the actor may see.
func NamedDescriptions(tx *database.Tx, actor models.Actor, ids []models.ID) ([]Match, error) {
	var named []Match
	err := newestFirst(tx, actor).Where("descriptions.id IN ?", ids).Scan(&named).Error
	return named, err
}

func newestFirst(tx *database.Tx, actor models.Actor) *gorm.DB {
	return policies.Descriptions(tx, actor).Joins("JOIN description_versions v ON v.id = descriptions.version_id").
		Select("descriptions.id, v.title, v.text, v.instead, v.standing, v.number AS version").Order("descriptions.created_at DESC, descriptions.id")
}

// closest ranks by the cosine of word sets in which a word weighs more the fewer candidates use it.
func closest(text string, candidates []Match) []Match {
	ignored := map[string]bool{}
	for word := range strings.FieldsSeq(fillers) {
		ignored[word] = true
	}
	sets := lists.Map(candidates, func(m Match) []string { return stems(m.Title+"\n"+m.Text+"\n"+m.Instead, ignored) })
	uses := map[string]int{}
	for _, stem := range slices.Concat(sets...) {
		uses[stem]++
	}
	weigh := func(set []string) (sum float64) {
		for _, stem := range set {
			weight := math.Log(1 + float64(len(sets))/float64(max(uses[stem], 1)))
			sum += weight * weight
		}
		return sum
	}
	wanted := stems(text, ignored)
	// Words that no description uses say nothing about which is closest, and would sink every match for a long text.
	wanted = slices.DeleteFunc(wanted, func(stem string) bool { return uses[stem] == 0 })
	wantedWeight, closeness := weigh(wanted), map[models.ID]float64{}
	var matches []Match
	for i, set := range sets {
		shared := slices.DeleteFunc(slices.Clone(set), func(stem string) bool { _, found := slices.BinarySearch(wanted, stem); return !found })
		if cosine := weigh(shared) / math.Sqrt(wantedWeight*weigh(set)); len(shared) > 0 && cosine >= leastCloseness {
			matches, closeness[candidates[i].ID] = append(matches, candidates[i]), cosine
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(closeness[b.ID], closeness[a.ID]) })
	return matches[:min(len(matches), maxMatches)]
}

// stems is a text's distinct stems, sorted.
func stems(text string, ignored map[string]bool) []string {
	var found []string
	for _, word := range fulltext.Words(text) {
		if stem := []rune(strings.TrimSuffix(word, "s")); !ignored[word] && len(stem) > 1 {
			found = append(found, string(stem[:min(len(stem), stemLength)]))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
