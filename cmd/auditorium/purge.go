package main

import (
	"fmt"

	"auditorium/cmd/internal/app"
	"auditorium/models"
)

type purgeCommand struct {
	Act models.ID `arg:"" help:"The id of the quarantine, which its page shows."`
}

func (c purgeCommand) Run(in invocation) error {
	err := in.withInstance(func(instance *app.App) error { return instance.Moderation.PurgeAsOperator(in, c.Act) })
	if models.IsKind(err, models.KindNotFound) {
		return fmt.Errorf("no act has the id %q; copy the command from the quarantine's page", c.Act)
	}
	return err
}
