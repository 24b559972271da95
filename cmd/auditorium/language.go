package main

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"auditorium/internal/i18n"
)

type languageCommand struct {
	Tag string `arg:"" help:"The language's BCP 47 tag, such as pl or pt-BR."`
}

func (c languageCommand) Run(in invocation) error {
	tag, err := i18n.ParseTag(c.Tag)
	if err != nil {
		return err
	}
	catalogue, skipped, err := i18n.Open(os.DirFS(in.storage.Data))
	if err != nil {
		return fmt.Errorf("read the languages in %s: %w", in.storage.Data, err)
	}
	for _, reason := range skipped {
		in.log.WarnContext(in, "a translated message is not used", "reason", reason)
	}
	left := catalogue.Untranslated(tag)
	for _, key := range slices.Sorted(maps.Keys(left)) {
		if _, err := fmt.Fprintf(in.stdout, "%q = %q\n", key, left[key]); err != nil {
			return err
		}
	}
	return nil
}
