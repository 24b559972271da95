package demo

func (s *stage) playPublishing() {}
