package main

import "auditorium/cmd/internal/demo"

type demoCommand struct {
	// The variable that serve reads is for a real instance.
	Addr string `help:"Where the first community listens, on loopback. The other two take free ports." default:"127.0.0.1:0" env:"-"`
}

func (c demoCommand) Run(in invocation) error {
	return demo.Run(in, demo.Options{Addr: c.Addr, Out: in.stdout, Progress: in.stderr, Log: in.log})
}
