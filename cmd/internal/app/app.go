// Package app wires one instance together. Several can share a process.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"auditorium/governance/findings"
	"auditorium/internal/accounts"
	"auditorium/internal/clock"
	"auditorium/internal/config"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/memory"
	"auditorium/models"
	"auditorium/policies"
)

// Config is all that an instance is made from.
type Config struct {
	config.Storage
	config.Server
	config.Federation
	config.Backends
	config.Quota
	config.Mail
	// Site is the address to serve at. A command that does not serve leaves it empty, and gets the one last served at, or else --url.
	Site  models.Site
	Clock *clock.Clock
	Log   *slog.Logger
	// Demo is set by the demo alone. No flag reaches it.
	Demo *DemoParts
}

// App is one instance. Only commands and tests see it whole; a service is given just what it uses.
type App struct {
	Config
	DB     *database.DB
	Jobs   *jobs.Queue
	Policy *policies.Policy
	Memory *memory.Budget
	// Contents is every kind of content, as its own package declares it.
	Contents content.Kinds

	Community
	Reporting
	Describing
	Workbench
	Conversing
	Publishing
	Deciding
	Moderating
	Federating
	Operating
	Locks *accounts.Locks
}

// New opens the instance's storage and builds its services. Nothing runs until Run.
func New(ctx context.Context, cfg Config) (*App, error) {
	if cfg.Clock == nil {
		cfg.Clock = &clock.Clock{}
	}
	db, err := database.Open(ctx, database.Location{Folder: cfg.Data, URL: cfg.Database}, cfg.Clock)
	if err != nil {
		return nil, err
	}
	a := &App{Config: cfg, DB: db, Policy: &policies.Policy{}, Memory: memory.NewBudget()}
	if a.Jobs, err = jobs.Open(ctx, db, cfg.Log, findings.Touch); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	// Each part uses only those before it, so every service is complete once it is made.
	for _, wire := range []func(context.Context) error{
		a.settleSite, a.wireReporting, a.wireDescribing, a.wirePublishing, a.declareContents, a.wireWorkbench, a.wireConversing,
		a.wireModerating, a.wireFederating, a.wireDeciding, a.wireCommunity, a.wireOperating, a.wireLock, a.wireSheets, a.wireLetters,
	} {
		if err := wire(ctx); err != nil {
			return nil, errors.Join(err, a.Close())
		}
	}
	return a, nil
}

// Close releases the storage. Call it after Run has returned.
func (a *App) Close() error {
	a.Jobs.Close()
	return a.DB.Close()
}

// settleSite records the address to serve at, which cannot change once peers know it.
func (a *App) settleSite(ctx context.Context) error {
	return a.DB.Write(ctx, func(tx *database.Tx) error {
		instance, err := database.Instance(tx)
		switch {
		case err != nil:
			return err
		case a.Site == "" && instance.URL == "":
			given, err := a.Given()
			a.Site = cmp.Or(given, "http://127.0.0.1:8080")
			return err
		case a.Site == "":
			a.Site = instance.URL
		case instance.Federated && a.Site != instance.URL:
			return fmt.Errorf("other servers know this instance as %s, so it cannot serve as %s; pass --url %[1]s", instance.URL, a.Site)
		default:
			return database.UpdateInstance(tx, "url", a.Site)
		}
		return nil
	})
}
