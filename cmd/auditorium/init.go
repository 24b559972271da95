package main

import (
	"fmt"
	"os"

	"auditorium/cmd/internal/app"
	"auditorium/governance/members"
	"auditorium/internal/accounts"
	"auditorium/models"
	"auditorium/policies/charter"
)

type initCommand struct {
	Name    string         `required:"" help:"The community's name."`
	Handle  string         `required:"" help:"Its name in the fediverse, as in @HANDLE@host."`
	Founder string         `required:"" help:"The founder's handle." placeholder:"HANDLE"`
	Preset  charter.Preset `help:"The charter to start from: assembly, stewards, consent, workshop or desk." default:"assembly"`
	Charter string         `help:"JSON to merge over that charter." placeholder:"FILE"`
}

func (c initCommand) Run(in invocation) error {
	var problems models.Problems
	accounts.CheckCommunityHandle(&problems, "--handle", c.Handle)
	accounts.CheckHandle(&problems, "--founder", c.Founder)
	if err := problems.Err(); err != nil {
		return err
	}
	founding := members.Founding{Name: c.Name, Community: c.Handle, Preset: c.Preset, Newcomer: members.Newcomer{Handle: c.Founder}}
	if c.Charter != "" {
		var err error
		if founding.Charter, err = os.ReadFile(c.Charter); err != nil {
			return fmt.Errorf("read --charter: %w", err)
		}
	}
	return in.openOrCreate(app.Config{}, func(instance *app.App) error {
		founder, err := instance.Members.Init(in, founding)
		if err != nil {
			return err
		}
		return in.println(founder.Secret)
	})
}
