package privacy

// The export is covered by the spine's secrets: inspect reads inside a zip.
func (w *world) seedOperating() {
	for _, link := range []string{"confirm", "unsubscribe", "reset"} {
		w.row(link, "guessed")
	}
	w.row("pictures", "member-home.png", "guessed")
}
