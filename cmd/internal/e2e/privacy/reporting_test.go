package privacy

func (w *world) seedReporting() {}
