package demo

func (s *stage) playDeciding() {}
