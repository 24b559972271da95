package demo

func (s *stage) playWorkbench() {}
