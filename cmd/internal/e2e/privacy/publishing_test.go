package privacy

func (w *world) seedPublishing() {}
