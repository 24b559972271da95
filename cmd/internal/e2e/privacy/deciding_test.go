package privacy

func (w *world) seedDeciding() {}
