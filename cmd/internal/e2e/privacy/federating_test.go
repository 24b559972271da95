package privacy

func (w *world) seedFederating() {}
