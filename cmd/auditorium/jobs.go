package main

import (
	"fmt"

	"auditorium/cmd/internal/app"
)

type jobsCommand struct {
	Decision string `arg:"" enum:"retry,drop" help:"Either retry, once the cause is mended, or drop."`
}

func (c jobsCommand) Run(in invocation) error {
	return in.withInstance(func(instance *app.App) error {
		retry := c.Decision == "retry"
		count, err := instance.Jobs.Release(in, retry)
		if err != nil {
			return err
		}
		if retry {
			return in.println(fmt.Sprintf("Jobs to be tried again: %d", count))
		}
		return in.println(fmt.Sprintf("Jobs dropped: %d", count))
	})
}
