// Package reporting tests reports, their discussion, search, the charts and drives through whole instances.
package reporting
