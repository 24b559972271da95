package usage

import (
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// SpendOnStudy counts one arm of a study towards the instance's cap. It takes nothing from the actor's runs, as studies
// have an allowance of their own.
func (m *Meter) SpendOnStudy(tx *database.Tx, actor models.Actor, backend string, outputs int) error {
	if _, err := m.Policy.Authorize(tx, actor, charter.RunModels, policies.Subject{}); err != nil {
		return err
	}
	if _, err := m.Available(tx, backend); err != nil {
		return err
	}
	own, total, err := usedToday(tx, actor)
	if err != nil {
		return err
	}
	return m.count(tx, own, total, outputs)
}
