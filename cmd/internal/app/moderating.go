package app

import "context"

// Moderating is complaints, sanctions and appeals.
type Moderating struct{}

func (a *App) wireModerating(context.Context) error {
	return nil
}

func (a *App) mountModerating(doors) {}
