package rig

import "auditorium/internal/database/dbtest"

// Traces names every table and file of the instance that holds one of the texts.
func (in *Instance) Traces(texts ...string) []string {
	in.t.Helper()
	return dbtest.Traces(in.t, in.DB, texts...)
}
