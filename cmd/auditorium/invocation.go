package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"auditorium/cmd/internal/app"
	"auditorium/internal/backup"
	"auditorium/internal/config"
	"auditorium/internal/database"
)

// invocation is what every command is given. Results go to stdout; logs and progress go to stderr.
type invocation struct {
	context.Context
	storage        config.Storage
	stdout, stderr io.Writer
	log            *slog.Logger
}

// withInstance opens the instance without serving it, which is safe beside one that is being served.
func (in invocation) withInstance(use func(*app.App) error) error {
	return in.withConfigured(app.Config{}, use)
}

// withConfigured refuses a folder with no database, where opening one would hide a mistyped --data.
func (in invocation) withConfigured(cfg app.Config, use func(*app.App) error) error {
	if _, err := os.Stat(filepath.Join(in.storage.Data, database.SQLiteFile)); in.storage.Database == "" && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no community in %s; check --data and --database, or set one up with `auditorium serve` or `auditorium init`", in.storage.Data)
	}
	return in.openOrCreate(cfg, use)
}

func (in invocation) openOrCreate(cfg app.Config, use func(*app.App) error) error {
	cfg.Storage, cfg.Log = in.storage, in.log
	instance, err := app.New(in, cfg)
	if err != nil {
		return err
	}
	return errors.Join(use(instance), instance.Close())
}

func (in invocation) println(words ...string) error {
	_, err := fmt.Fprintln(in.stdout, strings.Join(words, " "))
	return err
}

// progress draws a bar on standard error. Work that is over at once draws none.
func (in invocation) progress(label string) (report backup.Progress, finish func()) {
	var bar *progressbar.ProgressBar
	began := time.Now()
	report = func(done, total int) {
		if bar == nil && time.Since(began) > time.Second {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(in.stderr), progressbar.OptionSetDescription(label),
				progressbar.OptionThrottle(time.Second/4), progressbar.OptionClearOnFinish())
		}
		if bar != nil {
			_ = bar.Set(done)
		}
	}
	return report, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}
