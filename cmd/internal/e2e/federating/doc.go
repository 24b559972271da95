// Package federating tests whole instances against other servers: each other, Fedify, and ones that misbehave.
package federating
