package i18n

import (
	"strings"

	"auditorium/models"
)

// Keys lists the catalogue's keys that start with prefix, for a part of the product that runs outside the server.
func Keys(prefix string) []models.Key {
	var keys []models.Key
	for key := range English().texts {
		if strings.HasPrefix(string(key), prefix) {
			keys = append(keys, key)
		}
	}
	return keys
}
