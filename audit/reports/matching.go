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
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

const (
	maxMatches = 3
	// maxCompared bounds the work to the newest descriptions.
	maxCompared = 2000
	// maxAccounts and maxAccountBytes bound the work to the opening of the newest linked reports.
	maxAccounts     = 500
	maxAccountBytes = 4000
	// leastCloseness is a cosine. Below it, texts share little more than a stray word.
	leastCloseness = 0.08
	// leastSharedWithAccount is in words. Reports speak of everything, so one word in common is chance.
	leastSharedWithAccount = 2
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
// It compares words and nothing else: no model reads the text, and the text is not stored. A description is abstract and
// a chat is not, so the words of its linked reports count too, as far as the actor may see those.
func SimilarDescriptions(tx *database.Tx, actor models.Actor, text string) ([]Match, error) {
	var candidates []Match
	if err := newestFirst(tx, actor).Where("v.standing <> ?", models.StandingRetired).Limit(maxCompared).Scan(&candidates).Error; err != nil {
		return nil, err
	}
	accounts, err := linkedAccounts(tx, actor)
	return closest(text, candidates, accounts), err
}

// linkedAccounts is, for each description, the words of each linked report that the actor may see.
func linkedAccounts(tx *database.Tx, actor models.Actor) (map[models.ID][]string, error) {
	type link struct {
		description models.ID
		models.ReportContent
	}
	links, err := database.Scan(policies.Reports(tx, actor).
		Joins("JOIN description_reports link ON link.report_id = reports.id JOIN report_revisions r ON r.id = reports.revision_id").
		Select("link.description_id, r.title, r.observation, r.harm, r.evidence"+sealing.From("r.id")).
		Order("link.created_at DESC, link.report_id").Limit(maxAccounts),
		func(l *link) []any {
			return []any{&l.description, &l.Title, &l.Observation, &l.Harm, database.JSON(&l.Evidence)}
		})
	accounts := map[models.ID][]string{}
	for _, l := range links {
		for _, texts := range [][]string{{l.Title, l.Observation, l.Harm}, tellingTexts(l.Evidence)} {
			account := strings.Join(texts, "\n")
			accounts[l.description] = append(accounts[l.description], strings.Clone(account[:min(len(account), maxAccountBytes)]))
		}
	}
	return accounts, err
}

// tellingTexts is the turns that the author highlighted, or else what the AI said and what the images show.
func tellingTexts(evidence []models.Evidence) []string {
	var highlighted, rest []string
	for _, piece := range evidence {
		for _, turn := range piece.Turns {
			if turn.Flagged {
				highlighted = append(highlighted, turn.Text)
			} else if turn.Role == models.SpeakerAssistant {
				rest = append(rest, turn.Text)
			}
		}
		for _, picture := range piece.Images {
			rest = append(rest, picture.Alt)
		}
	}
	if len(highlighted) > 0 {
		return highlighted
	}
	return rest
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

// wordSet is the stems of a description, or of one account that is linked to it.
type wordSet struct {
	description models.ID
	stems       []string
	leastShared int
}

// closest ranks by the cosine of word sets in which a word weighs more the fewer descriptions use it.
// A description is as close as the closest of its sets.
func closest(text string, candidates []Match, accounts map[models.ID][]string) []Match {
	ignored := map[string]bool{}
	for word := range strings.FieldsSeq(fillers) {
		ignored[word] = true
	}
	var sets []wordSet
	uses := map[string]int{}
	for _, m := range candidates {
		own := []wordSet{{m.ID, stems(m.Title+"\n"+m.Text+"\n"+m.Instead, ignored), 1}}
		for _, account := range accounts[m.ID] {
			own = append(own, wordSet{m.ID, stems(account, ignored), leastSharedWithAccount})
		}
		all := slices.Concat(lists.Map(own, func(set wordSet) []string { return set.stems })...)
		slices.Sort(all)
		for _, stem := range slices.Compact(all) {
			uses[stem]++
		}
		sets = append(sets, own...)
	}
	weigh := func(set []string) (sum float64) {
		for _, stem := range set {
			weight := math.Log(1 + float64(len(candidates))/float64(max(uses[stem], 1)))
			sum += weight * weight
		}
		return sum
	}
	wanted := stems(text, ignored)
	// Words that no description uses say nothing about which is closest, and would sink every match for a long text.
	wanted = slices.DeleteFunc(wanted, func(stem string) bool { return uses[stem] == 0 })
	wantedWeight, closeness := weigh(wanted), map[models.ID]float64{}
	for _, set := range sets {
		shared := slices.DeleteFunc(slices.Clone(set.stems), func(stem string) bool { _, found := slices.BinarySearch(wanted, stem); return !found })
		if len(shared) >= set.leastShared {
			closeness[set.description] = max(closeness[set.description], weigh(shared)/math.Sqrt(wantedWeight*weigh(set.stems)))
		}
	}
	matches := slices.DeleteFunc(slices.Clone(candidates), func(m Match) bool { return closeness[m.ID] < leastCloseness })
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
