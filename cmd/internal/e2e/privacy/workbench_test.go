package privacy

import "auditorium/cmd/internal/e2e/rig"

// options connects the model back ends that the world needs.
func (w *world) options() []rig.Option { return nil }

func (w *world) seedWorkbench() {}
