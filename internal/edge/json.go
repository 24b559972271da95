package edge

import "auditorium/models"

// MaxJSONValues is how many values a request's JSON may hold in all. Once decoded, each takes far more room than it does as text.
const MaxJSONValues = 250_000

// CheckJSONSize refuses JSON with too many values, without decoding any.
func CheckJSONSize(document []byte) error {
	values, quoted := 0, false
	for i := 0; i < len(document); i++ {
		switch c := document[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\':
			i++
		case !quoted && (c == ',' || c == '[' || c == '{'):
			values++
		}
	}
	if values > MaxJSONValues {
		return models.TooLarge(models.Msg("api.error.too_many_values").Int("limit", MaxJSONValues))
	}
	return nil
}
