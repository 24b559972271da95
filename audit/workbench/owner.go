package workbench

import (
	"context"

	"auditorium/internal/database"
	"auditorium/models"
)

// forOwner does work for the owner of an output while they may run models. Once they are suspended, removed or erased,
// all that they have waiting is cancelled.
func (s *Service) forOwner(ctx context.Context, owner models.ID, work func(context.Context) error) error {
	theirs := models.WithActor(ctx, models.Actor{ID: owner, Role: models.RoleMember, AnonymousBarred: true})
	err := database.CheckActor(s.DB.Read(theirs))
	if err == nil {
		err = work(theirs)
	}
	if !models.IsKind(err, models.KindForbidden) && !models.IsKind(err, models.KindUnauthenticated) {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		waiting := tx.Model(&models.Output{}).Where("owner_id = ? AND state IN ?", owner, []models.OutputState{models.OutputQueued, models.OutputRunning})
		if err := waiting.Update("state", models.OutputCancelled).Error; err != nil {
			return err
		}
		return s.dispatch(tx)
	})
}
