package responses

import (
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/models"
)

// ByReader is a response that came through a letter's link, as its sender sees it.
type ByReader struct {
	findings.Response
	Held bool `json:"held" doc:"It waits for a moderator, and is not yet shown."`
}

// FromReader is the responses that came through a letter's link, oldest first.
func (s *Service) FromReader(tx *database.Tx, letter models.ID) ([]ByReader, error) {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return nil, err
	}
	exchanges, err := findings.ReadExchanges(tx, rules.Retests, tx.Where("letter_id = ?", letter))
	sent := make([]ByReader, len(exchanges))
	for i, exchange := range exchanges {
		sent[i] = ByReader{Response: exchange.Public, Held: exchange.Record.Held && !exchange.Public.Withdrawn}
	}
	return sent, err
}

// ReceiveFromReader takes a response through a letter's link, as Receive takes one from another server.
// The same words sent twice running are stored once.
func (s *Service) ReceiveFromReader(tx *database.Tx, letter models.Letter, said models.Statement) (ByReader, error) {
	said, err := check(said)
	if err != nil {
		return ByReader{}, err
	}
	sent, err := s.FromReader(tx, letter.ID)
	if err != nil {
		return ByReader{}, err
	}
	if last := len(sent) - 1; last >= 0 && !sent[last].Withdrawn && sent[last].Statement == said {
		return sent[last], nil
	}
	row := models.Response{FindingID: letter.FindingID, Statement: said, LetterReader: models.LetterReader{LetterID: letter.ID, LetterTo: letter.Developer}}
	if err := s.takeFromOutside(tx, &row); err != nil {
		return ByReader{}, err
	}
	public, err := s.public(tx, row.ID)
	return ByReader{Response: public, Held: row.Held}, err
}

// WithdrawForReader takes back a response that came through the letter's link.
func (s *Service) WithdrawForReader(tx *database.Tx, letter, id models.ID) error {
	row, err := database.One[models.Response](tx.Where("id = ? AND letter_id = ? AND NOT withdrawn", id, letter))
	if err != nil {
		return err
	}
	return s.withdraw(tx, row)
}
