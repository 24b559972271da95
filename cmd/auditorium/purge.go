package main

import (
	"auditorium/cmd/internal/app"
	"auditorium/models"
)

type purgeCommand struct {
	Act models.ID `arg:"" help:"The id of the quarantine, which its page shows."`
}

func (c purgeCommand) Run(in invocation) error {
	return in.withInstance(func(instance *app.App) error { return instance.Moderation.PurgeAsOperator(in, c.Act) })
}
