package moderation

import (
	"context"
	"encoding/json"
	"slices"

	"gorm.io/gorm"

	"auditorium/governance/ledger"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// maxRevisionsShown bounds the earlier wordings that one case shows. They are the oldest.
const maxRevisionsShown = 10

// digestOf names an item's words as they stand.
func digestOf(item content.Item) string {
	evidence, _ := json.Marshal(item.Evidence) // It was read from JSON.
	return ledger.Digest(string(item.TargetID), item.Edition, item.Title, item.Text, item.HTML, item.Document, string(evidence))
}

// requireUnchanged refuses to go on with words other than those that were shown, if the caller says which those were.
func requireUnchanged(shown, now string) error {
	if shown == "" || shown == now {
		return nil
	}
	return models.Conflict(models.Msg("moderation.error.changed"))
}

// keep copies an item's words, so that no edit changes what is judged. Its images are left for their owner to take back.
func keep(tx *database.Tx, item content.Item) error {
	if item.TargetKind == models.TargetMember {
		return nil
	}
	words := wordsOf(item)
	return content.Keep(tx, models.KeptRevision{
		Digest: digestOf(item), TargetRef: item.TargetRef, ParentID: item.ParentID, AuthorID: item.AuthorID,
		Title: words.Title, Text: words.Text, Evidence: withoutImages(words.Evidence),
	})
}

// subject is what a case is about: an item, and the digests of its wordings in question, oldest first.
type subject struct {
	models.TargetRef
	digests []string
}

// inQuestion is subjects as moderators and jurors see them, in the same order. Nothing kept is shown of an item that is
// withdrawn or private, whether or not the sweep has come to it.
func (s *Service) inQuestion(tx *database.Tx, subjects []subject) ([]Content, error) {
	found, err := s.load(tx, lists.Map(subjects, func(m subject) models.TargetRef { return m.TargetRef })...)
	if err != nil {
		return nil, err
	}
	views, earlier := make([]Content, len(subjects)), make([][]string, len(subjects))
	for i, matter := range subjects {
		item, present := found[matter.TargetRef]
		if !present {
			views[i] = gone(matter.TargetRef)
			views[i].Removed = true
			continue
		}
		views[i] = s.viewContent(item)
		for _, digest := range matter.digests {
			if digest != "" && digest != views[i].Current && !slices.Contains(earlier[i], digest) && len(earlier[i]) < maxRevisionsShown {
				earlier[i] = append(earlier[i], digest)
			}
		}
	}
	kept, err := database.Keyed(tx.Where("digest IN ?", slices.Concat(earlier...)), func(k models.KeptRevision) string { return k.Digest })
	for i := range views {
		views[i].putFirst(earlier[i], kept)
	}
	return views, err
}

// putFirst puts the earlier wordings ahead of the current one.
func (c *Content) putFirst(earlier []string, kept map[string]models.KeptRevision) {
	var revisions []Revision
	for _, digest := range earlier {
		c.Edited = true
		if k, still := kept[digest]; !still {
			c.Removed = true
		} else if words := (Words{k.Title, k.Text, k.Evidence}); words.asText() != c.asText() {
			revisions = append(revisions, Revision{Words: words})
		}
	}
	if len(revisions) > 0 {
		c.Words, c.Later = revisions[0].Words, slices.Concat(revisions[1:], []Revision{{Words: c.Words, Current: true}})
	}
}

// asText is for telling whether two wordings read the same, as after an edit of tags alone.
func (w Words) asText() string {
	w.Evidence = append([]models.Evidence{}, withoutImages(w.Evidence)...)
	text, _ := json.Marshal(w) // It was read from JSON.
	return string(text)
}

// neededRevisions selects the digests that an unanswered complaint or an act in force is about.
func neededRevisions(tx *database.Tx) *gorm.DB {
	return tx.Raw("SELECT grounds FROM complaints WHERE grounds <> '' UNION SELECT grounds FROM moderation_acts WHERE state = ?", models.ActInForce)
}

// ForgetRevisions is the sweep that destroys what is kept of items that their authors have withdrawn.
func (s *Service) ForgetRevisions(ctx context.Context) error {
	reading := s.DB.Read(ctx)
	if unwanted, err := s.Kinds.Unwanted(reading, neededRevisions(reading)); err != nil || len(unwanted) == 0 {
		return err
	}
	return s.DB.Write(ctx, s.forgetRevisions)
}

func (s *Service) forgetRevisions(tx *database.Tx) error {
	return s.Kinds.Sweep(tx, neededRevisions(tx))
}
