package app

import "context"

// Workbench is where members run models and compare outputs.
type Workbench struct{}

func (a *App) wireWorkbench(context.Context) error {
	return nil
}

func (a *App) mountWorkbench(doors) {}
