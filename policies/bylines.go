package policies

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// Bylines turns authorship into what one viewer may know of it. It is the only way from an author's id to their handle.
type Bylines struct {
	viewer  models.Actor
	handles map[models.ID]string
}

// LoadBylines looks up, in one query, those authors of the records whom the viewer may know.
func LoadBylines[R interface{ Authored() models.Authorship }](tx *database.Tx, viewer models.Actor, records []R) (Bylines, error) {
	b := Bylines{viewer: viewer}
	var named []models.ID
	for _, record := range records {
		if authorship := record.Authored(); b.names(authorship) {
			named = append(named, authorship.AuthorID)
		}
	}
	var err error
	b.handles, err = Handles(tx, named)
	return b, err
}

// Of is the byline of one of the loaded records.
func (b Bylines) Of(authorship models.Authorship) models.Byline {
	byline := models.Byline{Anonymous: authorship.Anonymous, Mine: authorship.By(b.viewer)}
	if b.names(authorship) {
		byline.Author = b.handles[authorship.AuthorID]
	}
	return byline
}

func (b Bylines) names(authorship models.Authorship) bool {
	return !authorship.Anonymous && (b.viewer.IsMember() || authorship.Credit)
}

// Handles names members who acted in their own name, such as a proposer. An erased member's handle is empty.
func Handles(tx *database.Tx, ids []models.ID) (map[models.ID]string, error) {
	handles := map[models.ID]string{}
	if len(ids) == 0 {
		return handles, nil
	}
	members, err := database.Scan(tx.Table("members").Select("id, handle").Where("id IN ?", ids), func(m *models.Member) []any { return []any{&m.ID, &m.Handle} })
	for _, member := range members {
		handles[member.ID] = member.Handle
	}
	return handles, err
}
