package app

import "context"

// Conversing is members' private conversations, flags and guidance.
type Conversing struct{}

func (a *App) wireConversing(context.Context) error {
	return nil
}

func (a *App) mountConversing(doors) {}
