package descriptions

import "auditorium/models"

// Stamp changes with each new version, and with how the author is named.
func (d Description) Stamp() models.Stamp {
	latest := d.Number
	if d.Pending != nil {
		latest = d.Pending.Number
	}
	return models.StampOf(d.ID, d.Number, latest, d.Anonymous, d.Credit)
}
