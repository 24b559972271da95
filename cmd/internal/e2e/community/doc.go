// Package community tests joining, signing in, home and languages on whole instances.
package community
