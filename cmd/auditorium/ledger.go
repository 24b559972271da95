package main

import (
	"errors"

	"auditorium/cmd/internal/app"
	"auditorium/internal/i18n"
	"auditorium/models"
)

type ledgerCommand struct {
	Verify ledgerVerifyCommand `cmd:"" help:"Check the chain and recount every vote. It names each entry or ballot that has changed."`
}

type ledgerVerifyCommand struct {
	Head []string `placeholder:"HASH" help:"The hash of an entry that was seen earlier, such as a finding's. The chain must still pass through it."`
}

func (c ledgerVerifyCommand) Run(in invocation) error {
	return in.withInstance(func(instance *app.App) error {
		found, err := instance.Proposals.Verify(in, c.Head...)
		if err != nil {
			return err
		}
		say := i18n.English().Print
		for _, fault := range found.Faults {
			if err := in.println(say(fault)); err != nil {
				return err
			}
		}
		switch {
		case len(found.Faults) > 0:
			return errors.New(say(models.Msg("ledger.verify.failed").Count(len(found.Faults))))
		case found.Head.Seq == 0:
			return errors.New(say(models.Msg("ledger.verify.empty")))
		}
		return in.println(say(models.Msg("ledger.verify.passed", "hash", found.Head.Hash, "key", found.Head.PublicKey).
			Int("entries", int(found.Head.Seq)).Int("votes", found.Votes)))
	})
}
