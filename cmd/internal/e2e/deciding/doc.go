// Package deciding tests votes, the charter and the ledger on whole instances.
package deciding
