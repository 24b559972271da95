package demo

func (s *stage) playDescribing() {}
