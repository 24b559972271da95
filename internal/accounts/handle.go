package accounts

import (
	"regexp"
	"strings"

	"auditorium/internal/database"
	"auditorium/models"
)

// Handles are ASCII, so that nobody can pass as another with look-alike letters.
var handlePattern = regexp.MustCompile(`^[A-Za-z0-9_]([A-Za-z0-9_.-]{0,38}[A-Za-z0-9_])?$`)

// CheckHandle returns the handle without the spaces or the @ that people type around it.
func CheckHandle(problems *models.Problems, field, handle string) string {
	handle = trimHandle(handle)
	if !handlePattern.MatchString(handle) {
		problems.Add(field, models.Msg("account.error.handle"))
	}
	return handle
}

// HandleKey is the form in which handles are compared.
func HandleKey(handle string) string { return strings.ToLower(trimHandle(handle)) }

// ByHandle finds an account, whatever the letter case.
func ByHandle(tx *database.Tx, handle string) (models.Member, error) {
	if !handlePattern.MatchString(trimHandle(handle)) {
		return models.Member{}, models.NotFound()
	}
	return database.One[models.Member](tx.Where("handle_key = ?", HandleKey(handle)))
}

func trimHandle(handle string) string { return strings.TrimPrefix(strings.TrimSpace(handle), "@") }
