package discussion

import "auditorium/models"

// Stamp changes with what the comment says.
func (c Comment) Stamp() models.Stamp { return models.StampOf(c.Text, c.Kind) }
