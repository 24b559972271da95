package guidance

import "auditorium/models"

// Of is the guidance of a member who has adopted this advice and nothing else.
func Of(advice models.Advice) string {
	text, _ := advise(advice)
	return list([]string{text})
}
