package privacy

func (w *world) seedConversing() {}
