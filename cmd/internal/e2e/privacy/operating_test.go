package privacy

func (w *world) seedOperating() {}
