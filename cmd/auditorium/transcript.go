package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"auditorium/audit/transcripts"
)

type transcriptCommand struct {
	File     string `arg:"" help:"A chat export, or a file of messages or pasted text. A pipe will do, and - is standard input."`
	Branches bool   `help:"Also print the turns that were edited or regenerated away."`
}

func (c transcriptCommand) Run(in invocation) (err error) {
	file := os.Stdin
	if c.File != "-" {
		if file, err = os.Open(c.File); err != nil {
			return err
		}
		defer file.Close()
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("%s is not a file; give the export's zip, or a file from it", c.File)
	}
	if info.Mode().IsRegular() {
		return c.print(in, file, info.Size())
	}
	// A zip is read from its end, so what comes through a pipe waits in a file.
	spool, err := os.CreateTemp("", "auditorium-export-")
	if err != nil {
		return err
	}
	defer spool.Close()
	if err := os.Remove(spool.Name()); err != nil { // With no name, not even a crash leaves it behind.
		return err
	}
	size, err := io.Copy(spool, io.LimitReader(file, transcripts.MaxInflated+1))
	if err != nil {
		return err
	} else if size > transcripts.MaxInflated {
		return fmt.Errorf("more than %d GB came through the pipe; save the export and give its name", transcripts.MaxInflated>>30)
	}
	return c.print(in, spool, size)
}

func (c transcriptCommand) print(in invocation, file io.ReaderAt, size int64) error {
	export, err := transcripts.Open(in, file, size)
	if err != nil {
		return err
	}
	_, err = export.Print(in, in.stdout, transcripts.Options{Branches: c.Branches})
	return errors.Join(err, export.Close())
}
