package config

import (
	"cmp"
	"path/filepath"
)

// Backends says which AI models members can run.
type Backends struct {
	BackendsFile string `name:"backends" help:"The model back ends' settings. By default, backends.toml in the data folder." placeholder:"FILE"`
}

// BackendsPath is the settings file, which need not exist.
func (b Backends) BackendsPath(storage Storage) string {
	return cmp.Or(b.BackendsFile, filepath.Join(storage.Data, "backends.toml"))
}
