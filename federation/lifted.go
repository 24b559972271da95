package federation

import (
	"context"
	"errors"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
)

// readAfresh shows again what is held of each actor whose block was lifted, once its server has said how all of that stands.
// What is from a server that cannot be reached stays out of view.
func (f *Federation) readAfresh(ctx context.Context, _ models.ReadAfresh) error {
	lifted, err := database.All[models.RemoteActor](actors.Lifted(f.config.DB.Read(ctx)))
	if err != nil {
		return err
	}
	away := map[string]bool{}
	for _, actor := range lifted {
		origin := vocab.Origin(actor.IRI)
		if away[origin] {
			continue
		}
		err := f.reveal(ctx, actor)
		if away[origin] = errors.Is(err, actors.ErrUnreachable); err != nil && !away[origin] {
			return err
		}
	}
	return nil
}

func (f *Federation) reveal(ctx context.Context, actor models.RemoteActor) error {
	for _, reread := range []func(context.Context, string) error{f.receiver.RereadAll, f.Replies.RereadAll, f.Positions.RereadAll} {
		if err := reread(ctx, actor.IRI); err != nil {
			return err
		}
	}
	return f.config.DB.Write(ctx, func(tx *database.Tx) error {
		if err := actors.Reveal(tx, actor); err != nil {
			return err
		}
		if err := f.receiver.Resume(tx, actor.IRI); err != nil {
			return err
		}
		return f.config.Jobs.PublicChanged(tx, models.PublicChange{})
	})
}

// retryLifted is the sweep for the servers that were away.
func (f *Federation) retryLifted(ctx context.Context) error {
	if found, err := database.Exists(actors.Lifted(f.config.DB.Read(ctx))); err != nil || !found {
		return err
	}
	return f.config.DB.Write(ctx, func(tx *database.Tx) error { return f.config.Jobs.Enqueue(tx, models.ReadAfresh{}) })
}
