package privacy

func (w *world) seedForms() {
}
