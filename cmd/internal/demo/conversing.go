package demo

func (s *stage) playConversing() {}
