package stances

import "auditorium/models"

// OwnWording is the stamp of a member's own wording, which is empty if they have none.
func OwnWording(wording string) models.Stamp { return models.StampOf(wording) }
