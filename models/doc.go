// Package models holds the records, enums, job arguments and error kinds that every other package shares.
// It runs no queries.
package models
