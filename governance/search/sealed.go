package search

import (
	"cmp"
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/sealing"
	"auditorium/models"
)

// sealedMatches searches what the index has no words for: the actor's own sealed items, one at a time and the newest first.
func (r reader) sealedMatches(query fulltext.Query, kinds []models.TargetKind, before int64, limit int) (found []fulltext.Entry, _ error) {
	if !sealing.HasKeys(r.tx.Context()) {
		return nil, nil
	}
	var candidates []fulltext.Entry
	for _, name := range kinds {
		if own := r.kinds.Named(name).Search.Sealed; own != nil {
			entries, err := database.All[fulltext.Entry](r.tx.Where("id IN (?) AND words = '' AND seq < ?", own(r.tx, r.actor), before))
			if err != nil {
				return nil, err
			}
			candidates = append(candidates, entries...)
		}
	}
	for _, entry := range newestFirst(candidates) {
		texts, err := r.kinds.Named(entry.Kind).Search.Texts(r.tx, entry.ID)
		if err = models.IfNotFound(err, nil); err != nil {
			return nil, err
		}
		if query.Matches(texts) {
			if found = append(found, entry); len(found) == limit {
				break
			}
		}
	}
	return found, nil
}

// splitAt parts the sealed matches that belong among a batch of the index's from those that come after it.
func splitAt(sealed, batch []fulltext.Entry, full int) (among, after []fulltext.Entry) {
	if len(batch) == full {
		if i := slices.IndexFunc(sealed, func(e fulltext.Entry) bool { return e.Seq < batch[full-1].Seq }); i >= 0 {
			return sealed[:i], sealed[i:]
		}
	}
	return sealed, nil
}

func newestFirst(entries ...[]fulltext.Entry) []fulltext.Entry {
	return slices.SortedFunc(slices.Values(slices.Concat(entries...)), func(a, b fulltext.Entry) int { return cmp.Compare(b.Seq, a.Seq) })
}
