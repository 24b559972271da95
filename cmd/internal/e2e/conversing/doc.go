// Package conversing tests conversations, flags, guidance, the gateway and imports, through whole instances.
// Every conversation in it is invented.
package conversing
