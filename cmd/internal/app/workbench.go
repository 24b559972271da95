package app

import (
	"context"
	"time"

	"auditorium/audit/backends"
	"auditorium/audit/backends/usage"
	"auditorium/audit/examples"
	"auditorium/audit/images"
	"auditorium/audit/studies"
	"auditorium/audit/workbench"
	"auditorium/internal/jobs"
	"auditorium/internal/media"
	"auditorium/web/reportpages"
	"auditorium/web/workbenchpages"
)

// Workbench is the models that members can run, their runs, and images.
type Workbench struct {
	Models   *backends.Registry
	Meter    *usage.Meter
	Images   *images.Service
	Runs     *workbench.Service
	Examples *examples.Service
	Studies  *studies.Service
}

func (a *App) wireWorkbench(context.Context) error {
	store, err := OpenMedia(a.Storage)
	if err != nil {
		return err
	}
	if a.Models, err = backends.Open(a.BackendsPath(a.Storage), a.Log); err != nil {
		return err
	}
	builtIn, err := examples.BuiltIn()
	if err != nil {
		return err
	}
	a.Meter = &usage.Meter{DB: a.DB, Policy: a.Policy, Registry: a.Models}
	a.Images = &images.Service{
		DB: a.DB, Jobs: a.Jobs, Site: a.Site, Store: store, Cleaner: media.NewCleaner(), Quota: int64(a.MediaQuota), Kinds: a.Contents,
	}
	a.Runs = &workbench.Service{DB: a.DB, Jobs: a.Jobs, Site: a.Site, Policy: a.Policy, Meter: a.Meter, Images: a.Images}
	a.Examples = &examples.Service{DB: a.DB, Site: a.Site, Policy: a.Policy, Runs: a.Runs, BuiltIn: builtIn}

	a.wireStudies()
	jobs.Handle(a.Jobs, jobs.Long, a.Runs.Generate)
	a.Jobs.Every(2*time.Second, "start queued outputs", a.Runs.Advance)
	a.Jobs.Every(time.Hour, "expire runs", a.Runs.Expire)
	jobs.Handle(a.Jobs, jobs.Long, func(ctx context.Context, _ images.Collection) error { return a.Images.Collect(ctx) })
	a.Jobs.Every(time.Minute, "delete unused images", a.Images.Collect)
	a.Jobs.Every(time.Hour, "forget earlier days' use of models", a.Meter.Forget)
	return nil
}

func (a *App) mountWorkbench(to routers) {
	to.api.Backends(a.Meter, a.Moderation)
	to.api.Images(a.Images)
	to.api.Runs(a.Runs)
	a.mountStudies(to)
	to.api.Examples(a.Examples)
	to.api.ReportImages(a.Reports)
	reportpages.MountImages(to.pages, a.Images, a.Reports, a.Chat)
	workbenchpages.MountBackends(to.pages, a.Meter, a.Moderation)
	workbenchpages.MountExamples(to.pages, a.Examples)
	workbenchpages.Mount(to.pages, workbenchpages.Services{Runs: a.Runs, Examples: a.Examples, Reports: a.Reports, Findings: a.Findings})
}
