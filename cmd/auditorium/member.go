package main

import (
	"strconv"

	"auditorium/cmd/internal/app"
	"auditorium/internal/accounts"
	"auditorium/internal/config"
	"auditorium/models"
)

type memberCommand struct {
	Add memberAddCommand `cmd:"" help:"Add members, and print each one's handle and API token. This goes on the ledger."`
}

type memberAddCommand struct {
	Handles []string `arg:"" name:"handle"`
	Links   bool     `help:"Print one-time sign-in links instead. This also lets an existing member back in."`
	config.Address
}

func (c memberAddCommand) Run(in invocation) error {
	var problems models.Problems
	for _, handle := range c.Handles {
		accounts.CheckHandle(&problems, strconv.Quote(handle), handle)
	}
	if err := problems.Err(); err != nil {
		return err
	}
	kind := models.LoginToken
	if c.Links {
		kind = models.LoginLink
	}
	return in.withConfigured(app.Config{Server: config.Server{Address: c.Address}}, func(instance *app.App) error {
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
