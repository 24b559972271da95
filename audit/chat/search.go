package chat

import (
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/models"
)

const maxSearched = 200

// search reads the actor's conversations one turn at a time, in their own request. No index holds their words.
func (s *Service) search(tx *database.Tx, actor models.Actor, filter Filter, paging models.Paging) (found models.Page[Summary], _ error) {
	var problems models.Problems
	query := fulltext.Parse(problems.Optional("q", filter.Words, maxSearched))
	if err := problems.Err(); err != nil || len(query) == 0 {
		return found, err
	}
	for next := (models.Paging{After: paging.After, Limit: models.MaxPageSize}); ; {
		batch, err := s.list(tx, actor, filter, next)
		if err != nil {
			return found, err
		}
		for _, c := range batch.Items {
			if holds, err := mentions(tx, c, query); err != nil {
				return found, err
			} else if !holds {
				continue
			}
			if len(found.Items) == paging.Size() {
				last := found.Items[len(found.Items)-1]
				found.Next = database.EncodeCursor(last.UpdatedAt, last.ID)
				return found, nil
			}
			found.Items = append(found.Items, c)
		}
		if next.After = batch.Next; next.After == "" {
			return found, nil
		}
	}
}

func mentions(tx *database.Tx, c Summary, query fulltext.Query) (bool, error) {
	rows, err := tx.Model(&models.ConversationTurn{}).Select("id", "text").Where("conversation_id = ?", c.ID).Rows()
	if err != nil {
		return false, err
	}
	defer rows.Close()
	for query = query.Unmatched(c.Title); len(query) > 0 && rows.Next(); {
		var id, text string
		if err := rows.Scan(&id, &text); err != nil {
			return false, err
		}
		query = query.Unmatched(text)
	}
	return len(query) == 0, rows.Err()
}
