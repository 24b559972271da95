package demo

import "auditorium/cmd/internal/app"

func connectPracticeBackends(*app.Config) {}

func (s *stage) playWorkbench() {}
