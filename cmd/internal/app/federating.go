package app

import (
	"context"

	"auditorium/internal/jobs"
	"auditorium/models"
)

// Federating is all that speaks ActivityPub.
type Federating struct{}

func (a *App) wireFederating(context.Context) error {
	jobs.Handle(a.Jobs, jobs.Records, func(context.Context, models.FederateFinding) error { return nil })
	return nil
}

func (a *App) mountFederating(doors) {}
