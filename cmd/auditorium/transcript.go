package main

import (
	"errors"
	"fmt"
	"os"

	"auditorium/audit/transcripts"
)

type transcriptCommand struct {
	File     string `arg:"" help:"An export from ChatGPT, Claude, Gemini or Open WebUI, or a file of messages or pasted text."`
	Branches bool   `help:"Also print the turns that were edited or regenerated away."`
}

func (c transcriptCommand) Run(in invocation) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file; give the export's zip, or a file from it", c.File)
	}
	export, err := transcripts.Open(in, file, info.Size())
	if err != nil {
		return err
	}
	_, err = export.Print(in, in.stdout, transcripts.Options{Branches: c.Branches})
	return errors.Join(err, export.Close())
}
