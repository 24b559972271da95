package demo

func (s *stage) playReporting() {}
