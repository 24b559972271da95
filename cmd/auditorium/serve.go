package main

import (
	"errors"
	"fmt"
	"net"

	"auditorium/cmd/internal/app"
	"auditorium/internal/config"
)

type serveCommand struct {
	config.Server
	config.Federation
	config.Backends
	config.Quota
	config.Mail
}

func (c serveCommand) Run(in invocation) (err error) {
	tuneCollector()
	listener, err := new(net.ListenConfig).Listen(in, "tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	site, err := c.Site(listener.Addr())
	if err != nil {
		return err
	}
	instance, err := app.New(in, app.Config{
		Storage: in.storage, Server: c.Server, Federation: c.Federation, Backends: c.Backends, Quota: c.Quota, Mail: c.Mail,
		Site: site, Log: in.log,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, instance.Close()) }()
	link, err := instance.Members.NewSetUpLink(in)
	if err == nil && link != "" {
		err = in.println("Open this link to set up your community:", link)
	}
	if err != nil {
		return err
	}
	in.log.Info("serving", "url", site, "database", instance.DB.Dialect, "version", app.Version())
	return instance.Run(in, listener)
}
