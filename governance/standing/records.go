package standing

import (
	"auditorium/internal/database"
	"auditorium/models"
)

// Records is what this package keeps about descriptions. It implements descriptions.Dependent.
type Records struct{}

// DropVersions ends the minorities' publications of the versions.
func (Records) DropVersions(tx *database.Tx, versions []models.ID) error {
	return tx.Where("version_id IN ?", versions).Delete(&models.MinorityPublication{}).Error
}

// DropDescription has nothing to do, as a publication is always of a version.
func (Records) DropDescription(*database.Tx, models.ID) error { return nil }
