package config

// Backends says which AI models members can run.
type Backends struct{}
