package search

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Entry is the searchable words of one piece of content, whose id it has.
type Entry struct {
	ID   models.ID
	Kind Kind
	// Words are separated by single spaces.
	Words string
	// CreatedAt is the content's.
	CreatedAt time.Time
}

// TableName is the table of entries.
func (Entry) TableName() string { return "search_entries" }

// phrase is words that must stand together. If it is open, the last may be only the start of a word.
type phrase struct {
	words []string
	open  bool
}

// Matching selects the entries that hold every term of what someone typed. A term finds the words that start with it,
// and terms in double quotes must stand together, whole. Nothing else in the text is syntax.
func Matching(tx *database.Tx, typed string) *gorm.DB {
	query, phrases := tx.Model(&Entry{}).Omit("words"), parse(typed)
	if len(phrases) == 0 {
		return query.Where("1 = 0")
	}
	if tx.Dialect == database.SQLite {
		return query.Where("search_entries.seq IN (SELECT rowid FROM search_index WHERE search_index MATCH ?)",
			strings.Join(database.Map(phrases, phrase.fts5), " AND "))
	}
	// A tsvector loses count of positions in a long text, so the index finds the words and the text itself proves their order.
	query = query.Where("search_entries.lexemes @@ CAST(? AS tsquery)", strings.Join(database.Map(phrases, phrase.tsquery), " & "))
	for _, p := range phrases {
		if len(p.words) > 1 {
			query = query.Where("strpos(' ' || search_entries.words || ' ', ?) > 0", " "+strings.Join(p.words, " ")+p.ending("", " "))
		}
	}
	return query
}

func parse(typed string) []phrase {
	var phrases []phrase
	for i, part := range strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(typed), `"`) {
		terms, quoted := strings.Fields(part), i%2 == 1
		if quoted {
			terms = []string{part}
		}
		for _, term := range terms {
			if words := Words(term); len(words) > 0 {
				phrases = append(phrases, newPhrase(words, quoted))
			}
		}
	}
	return phrases
}

func newPhrase(words []string, quoted bool) phrase {
	last, _ := utf8.DecodeRuneInString(words[len(words)-1])
	// The last character of an unspaced run starts a pair wherever the text goes on. A number is never the start of another.
	return phrase{words: words, open: classOf(last, separator) == unspaced || !quoted && !unicode.IsDigit(last)}
}

func (p phrase) ending(open, closed string) string {
	if p.open {
		return open
	}
	return closed
}

// Words hold only letters, digits and marks, so neither form needs escaping.

func (p phrase) fts5() string { return `"` + strings.Join(p.words, " ") + `"` + p.ending("*", "") }

func (p phrase) tsquery() string {
	return "'" + strings.Join(p.words, "' & '") + "'" + p.ending(":*", "")
}
