package main

import (
	"fmt"

	"auditorium/cmd/internal/app"
	"auditorium/internal/config"
	"auditorium/internal/health"
)

type doctorCommand struct {
	config.Address
	config.Federation
	config.Backends
	config.Mail
}

func (c doctorCommand) Run(in invocation) error {
	cfg := app.Config{Server: config.Server{Address: c.Address}, Federation: c.Federation, Backends: c.Backends, Mail: c.Mail}
	return in.withConfigured(cfg, func(instance *app.App) error {
		failed := 0
		for _, check := range instance.Health.Run(in, instance.CheckBackends) {
			if check.Verdict == health.Failed {
				failed++
			}
			if err := in.println(fmt.Sprintf("%-8s %s: %s", check.Verdict, check.Name, check.Detail)); err != nil {
				return err
			}
		}
		if failed > 0 {
			return fmt.Errorf("%d of the checks failed; each line above says what to do", failed)
		}
		return nil
	})
}
