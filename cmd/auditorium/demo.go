package main

import "auditorium/cmd/internal/demo"

type demoCommand struct{}

func (demoCommand) Run(in invocation) error { return demo.Run(in, in.stdout, in.log) }
