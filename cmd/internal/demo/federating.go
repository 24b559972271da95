package demo

func (s *stage) subscribe() {}

func (s *stage) playFederating() {}
