package accounts

import "context"

// Stretch hashes text that may hold a password, as slowly as a password is hashed.
func (s *Service) Stretch(ctx context.Context, text string, salt []byte) (string, error) {
	return s.derive(ctx, text, salt)
}
