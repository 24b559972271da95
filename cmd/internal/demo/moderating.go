package demo

func (s *stage) playModerating() {}
