// Package content is the form in which a package declares a kind of content that it keeps: its text, its images, and how it
// is hidden and purged. Search, moderation and image collection work from the declarations, and name no other package's table.
package content

import (
	"slices"
	"time"

	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
)

// Kind declares one kind of content. A part that does not apply to it is left empty.
type Kind struct {
	// Name is how complaints, acts and search results name the kind. Private history has none.
	Name models.TargetKind
	// Table has one row for each item, with its id.
	Table string
	// Path is the page of an item. The parent is what Text or Search selects as parent_id.
	Path func(parent, id models.ID) string

	Text       Text
	Images     Images
	Moderation Moderation
	Search     *Search

	// Resealed runs after the lock has sealed or opened an item, or rows whose parent it is, to mend what is derived from their words.
	Resealed Step

	// PurgeCopies erases, for other kinds, the words that this one has copied from an item of theirs.
	PurgeCopies map[models.TargetKind]Step
}

// Step changes one item, in the caller's transaction. It belongs to the package that writes the table.
type Step func(tx *database.Tx, id models.ID) error

// Text is the SQL that reads items as an Item. It calls the kind's table t.
type Text struct {
	Columns, Join string
	// Shared leaves out what is no longer for members to read, whatever moderators have done.
	Shared string
}

// Parts of Text.Columns.
const (
	// Signed selects the author and state of a record that has a models.Authorship.
	Signed = "t.author_id, t.anonymous, t.moderation, "
	// Paragraph joins two texts.
	Paragraph = " || '\n\n' || "
)

// Images is the SQL that ties items to stored images.
type Images struct {
	// Uses selects a row if any item uses the image whose row is called images. Such an image is not collected.
	Uses string
	// Of selects the ids of one item's images, for a purge. Its parameter is the item's id.
	Of string
}

// Moderation says who can complain of an item, and what hiding and purging do beyond setting its state.
type Moderation struct {
	// Visible is the scope of those that the actor can complain of. Without one, nobody can.
	Visible func(*database.Tx, models.Actor) *gorm.DB
	// Authorless content was written by no member, so nobody here can be sanctioned for it.
	Authorless bool
	// Twins selects target_kind and target_id of what shows the same words, and so is moderated with the item.
	Twins string
	// StateChanged runs after each change of an item's state.
	StateChanged Step
	// Purge takes an item's words away for good.
	Purge Step
}

// Search makes a kind findable.
type Search struct {
	// Public kinds can have items that a visitor may see.
	Public bool
	// Texts is what everyone who may see the item can read of it. Indexing more would let a search probe for the rest,
	// so it never holds an author, an earlier revision, or a label that the item takes from others.
	Texts func(tx *database.Tx, id models.ID) ([]string, error)
	// Matches is those of the items that the actor may see and has not muted.
	Matches func(tx *database.Tx, actor models.Actor, ids []models.ID) ([]Match, error)
	// Sealed selects the ids of the actor's own items that the lock may have sealed. Their words are not in the index.
	Sealed func(*database.Tx, models.Actor) *gorm.DB
}

// Searchable reports whether the kind is in the search index.
func (k Kind) Searchable() bool { return k.Search != nil }

// Match is an item as a search result shows it. Its excerpt is chosen from Text, Harm, Fix and Detail.
type Match struct {
	ID, ParentID                   models.ID
	Title, Text, Harm, Fix, Detail string
	Graphic                        bool
	Audience                       models.Audience
	CreatedAt                      time.Time
}

// Matches reads a query's rows as Matches. The columns are named as its fields.
func Matches(query *gorm.DB, columns string) ([]Match, error) {
	var matches []Match
	err := query.Select(columns).Scan(&matches).Error
	return matches, err
}

// Kinds is every kind that an instance has.
type Kinds []Kind

// Named is the kind with that name, or else the zero Kind.
func (kinds Kinds) Named(name models.TargetKind) Kind {
	if i := slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == name }); i >= 0 && name != "" {
		return kinds[i]
	}
	return Kind{}
}

// Names lists the kinds that pass a test, in order.
func (kinds Kinds) Names(test func(Kind) bool) []models.TargetKind {
	var names []models.TargetKind
	for _, kind := range kinds {
		if test(kind) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// OwnPage is the Path of a kind whose items each have a page.
func OwnPage(path func(models.ID) string) func(parent, id models.ID) string {
	return func(_, id models.ID) string { return path(id) }
}
