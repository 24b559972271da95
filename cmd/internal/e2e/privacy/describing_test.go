package privacy

func (w *world) seedDescribing() {}
