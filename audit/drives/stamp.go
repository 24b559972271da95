package drives

import "auditorium/models"

// Stamp changes with the plan.
func (p Plan) Stamp() models.Stamp { return models.StampOf(p) }
