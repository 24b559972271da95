package main

import (
	"fmt"

	"auditorium/cmd/internal/app"
)

type deliveriesCommand struct {
	Decision string `arg:"" enum:"send,drop" help:"Either send, or drop if the old server went on delivering after the backup."`
}

func (c deliveriesCommand) Run(in invocation) error {
	return in.withInstance(func(instance *app.App) error {
		send := c.Decision == "send"
		count, err := instance.ReleaseDeliveries(in, send)
		if err != nil {
			return err
		}
		if send {
			return in.println(fmt.Sprintf("Released %d deliveries", count))
		}
		return in.println(fmt.Sprintf("Dropped %d deliveries", count))
	})
}
