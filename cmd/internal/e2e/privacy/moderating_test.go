package privacy

func (w *world) seedModerating() {}
