// Package publishing tests what practitioners do with findings: subscribe, make sense, export, respond, and be retested.
package publishing
