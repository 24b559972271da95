package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"auditorium/cmd/internal/app"
	"auditorium/internal/backup"
	"auditorium/internal/database"
	"auditorium/models"
)

type backupCommand struct {
	File string `arg:"" help:"The archive to write. It holds every private thing, so keep it as safe as the server."`

	EncryptTo []string `placeholder:"KEY" sep:"none" help:"Encrypt it to this age public key (age1…). Repeat it for each person who may restore."`
}

func (c backupCommand) Run(in invocation) error {
	if err := checkReplaceable(c.File); err != nil {
		return err
	}
	encrypt, err := backup.EncryptTo(c.EncryptTo)
	if err != nil {
		return err
	}
	return in.withInstance(func(instance *app.App) error {
		if row, err := database.Instance(instance.DB.Read(in)); err != nil {
			return err
		} else if row.SetUpAt == nil {
			return errors.New("there is no community here to back up; check --data and --database")
		}
		manifest, err := c.write(in, instance, encrypt)
		if err != nil {
			return err
		}
		if err := instance.Jobs.RecordResult(in, models.TaskResult{Task: models.TaskBackup}); err != nil {
			return err
		}
		return in.println("Backed up", describe(manifest), "to", c.File)
	})
}

// checkReplaceable keeps a slip of the hand from putting the archive in place of something else, such as the database.
func checkReplaceable(path string) error {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name the file to write, such as %s", path, filepath.Join(path, "auditorium.zip"))
	case !info.Mode().IsRegular() || info.Size() > 0 && !backup.IsArchive(path):
		return fmt.Errorf("%s exists and is not a backup, so it was left alone; choose another name", path)
	}
	return nil
}

// write replaces the file only once the new archive is whole and on disk.
func (c backupCommand) write(in invocation, instance *app.App, encrypt backup.Encrypter) (backup.Manifest, error) {
	partial, err := os.CreateTemp(filepath.Dir(c.File), ".backup-*")
	if err != nil {
		return backup.Manifest{}, fmt.Errorf("write beside %s: %w", c.File, err)
	}
	defer os.Remove(partial.Name())
	out, seal := io.Writer(partial), func() error { return nil }
	if c.EncryptTo != nil {
		encrypted, err := encrypt(partial)
		if err != nil {
			return backup.Manifest{}, errors.Join(fmt.Errorf("--encrypt-to: %w", err), partial.Close())
		}
		out, seal = encrypted, encrypted.Close
	}
	progress, finish := in.progress("Backing up")
	manifest, err := instance.Backup(in, out, progress)
	finish()
	if err := errors.Join(err, seal(), partial.Sync(), partial.Close()); err != nil {
		return manifest, err
	}
	return manifest, os.Rename(partial.Name(), c.File)
}

type restoreCommand struct {
	File string `arg:"" help:"An archive that backup wrote."`

	Identity []string `placeholder:"FILE" sep:"none" help:"The file with the age secret key, for an encrypted backup."`
}

func (c restoreCommand) Run(in invocation) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	content, size := io.ReaderAt(file), info.Size()
	if backup.IsEncrypted(file) {
		if content, size, err = backup.Decrypt(file, size, c.Identity); err != nil {
			return err
		}
	}
	archive, err := backup.Check(content, size)
	if err != nil {
		return err
	}
	progress, finish := in.progress("Restoring")
	held, err := app.Restore(in, app.Config{Storage: in.storage, Log: in.log}, archive, progress)
	finish()
	if err != nil {
		return err
	}
	if held > 0 {
		in.log.Warn("deliveries from before the backup are held back; run `auditorium deliveries send` or `auditorium deliveries drop`", "held", held)
	}
	return in.println("Restored", describe(archive.Manifest), "as of", archive.TakenAt.Format(time.RFC3339))
}

func describe(manifest backup.Manifest) string {
	rows := 0
	for _, n := range manifest.Rows {
		rows += n
	}
	return fmt.Sprintf("%d records and %d image files", rows, manifest.Files)
}
