//go:build !stress

package database

// timeHold measures a write in the stress run alone.
func timeHold() (end func()) { return func() {} }
