package fulltext

import (
	"strings"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

const (
	// maxCompletions is how many indexed words a typed start is spelled out to, before SQLite is left to find them itself.
	maxCompletions = 12
	// recentEntries is how many PostgreSQL reads in order before it turns to its index.
	recentEntries = 10_000
)

// Entry is the searchable words of one piece of content, whose id it has.
type Entry struct {
	// Seq rises with each new entry. It counts private ones too, so it is never shown.
	Seq  int64 `gorm:"primaryKey"`
	ID   models.ID
	Kind models.TargetKind
	// Words are separated by single spaces.
	Words string
}

// TableName is the table of entries.
func (Entry) TableName() string { return "search_entries" }

// Search is a Query made ready for one database.
type Search struct {
	tx    *database.Tx
	query Query
	match string
}

// Prepare turns the query into the database's own language. Words hold only letters, digits and marks, so none needs escaping.
func Prepare(tx *database.Tx, query Query) (Search, error) {
	if tx.Dialect == database.Postgres {
		return Search{tx, query, strings.Join(lists.Map(query, phrase.tsquery), " & ")}, nil
	}
	terms := make([]string, len(query))
	for i, p := range query {
		var err error
		if terms[i], err = p.fts5(tx); err != nil {
			return Search{}, err
		}
	}
	return Search{tx, query, strings.Join(terms, " AND ")}, nil
}

// Before is up to limit matching entries with a lower Seq, the newest first and without their words.
// It reads little of the index, however common the words are.
func (s Search) Before(seq int64, kinds []models.TargetKind, limit int) ([]Entry, error) {
	take := func(matches *gorm.DB) ([]Entry, error) {
		return database.All[Entry](matches.Select("seq, id, kind").Where("kind IN ?", kinds).Limit(limit))
	}
	switch {
	case len(s.query) == 0:
		return nil, nil
	case s.tx.Dialect == database.SQLite:
		return take(s.tx.Table("search_index").Joins("CROSS JOIN search_entries ON search_entries.seq = search_index.rowid").
			Where("search_index MATCH ? AND search_index.rowid < ?", s.match, seq).Order("search_index.rowid DESC"))
	}
	// GIN gives every match or none, and the planner cannot tell a rare word from an absent one. So common words are looked for
	// among the latest entries, and only the others in the index, which "+ 0" keeps the planner from passing over.
	latest := s.tx.Model(&Entry{}).Select("*").Where("seq < ?", seq).Order("seq DESC").Limit(recentEntries)
	if found, err := take(s.narrow(s.tx.Table("(?) AS latest", latest)).Order("seq DESC")); err != nil || len(found) == limit {
		return found, err
	}
	return take(s.narrow(s.tx.Model(&Entry{})).Where("seq + 0 < ?", seq).Order("seq + 0 DESC"))
}

// narrow keeps PostgreSQL's matches. A tsvector loses count of positions in a long text, so the text itself proves the words' order.
func (s Search) narrow(entries *gorm.DB) *gorm.DB {
	entries = entries.Where("lexemes @@ CAST(? AS tsquery)", s.match)
	for _, p := range s.query {
		if len(p.words) > 1 {
			entries = entries.Where("strpos(' ' || words || ' ', ?) > 0", p.spaced())
		}
	}
	return entries
}

// Position is a piece of content's entry, without its words.
func Position(tx *database.Tx, id models.ID) (Entry, error) {
	return database.One[Entry](tx.Omit("words").Where("id = ?", id))
}

func (p phrase) tsquery() string {
	all := "'" + strings.Join(p.words, "' & '") + "'"
	if p.open {
		return all + ":*"
	}
	return all
}

// fts5 spells out an open ending where it can: FTS5 streams whole words, but reads every match of a prefix before it gives the first.
func (p phrase) fts5(tx *database.Tx) (string, error) {
	whole := `"` + strings.Join(p.words, " ")
	if !p.open {
		return whole + `"`, nil
	}
	start := p.words[len(p.words)-1]
	words, err := completions(tx, start)
	if err != nil || len(words) == 0 || len(words) > maxCompletions {
		return whole + `"*`, err
	}
	spelled := lists.Map(words, func(word string) string { return whole + strings.TrimPrefix(word, start) + `"` })
	return "(" + strings.Join(spelled, " OR ") + ")", nil
}

// completions hops from one indexed word to the next, and so never reads where they occur.
func completions(tx *database.Tx, start string) ([]string, error) {
	var words []string
	err := tx.Raw(`WITH RECURSIVE hop (word) AS (
			SELECT (SELECT term FROM search_index_terms WHERE term >= @start AND term <= @end LIMIT 1)
			UNION ALL
			SELECT (SELECT term FROM search_index_terms WHERE term >= hop.word || char(1) AND term <= @end LIMIT 1) FROM hop WHERE word IS NOT NULL
			LIMIT @limit
		) SELECT word FROM hop WHERE word IS NOT NULL`,
		map[string]any{"start": start, "end": start + "\U0010FFFF", "limit": maxCompletions + 1}).Scan(&words).Error
	return words, err
}
