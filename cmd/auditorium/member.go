package main

import (
	"auditorium/cmd/internal/app"
	"auditorium/internal/accounts"
	"auditorium/models"
)

type memberCommand struct {
	Add memberAddCommand `cmd:"" help:"Add members, and print each one's handle and API token. This goes on the ledger."`
}

type memberAddCommand struct {
	Handles []string `arg:"" name:"handle"`
	Links   bool     `help:"Print one-time sign-in links instead. This also lets an existing member back in."`
}

func (c memberAddCommand) Run(in invocation) error {
	kind := models.LoginToken
	if c.Links {
		kind = models.LoginLink
	}
	return in.withInstance(func(instance *app.App) error {
		added, err := instance.Members.Add(in, c.Handles, kind)
		if err != nil {
			return err
		}
		for _, member := range added {
			if c.Links {
				member.Secret = instance.Site.URL(accounts.SignInLinkPath(member.Secret))
			}
			if err := in.println(member.Handle, member.Secret); err != nil {
				return err
			}
		}
		return nil
	})
}
