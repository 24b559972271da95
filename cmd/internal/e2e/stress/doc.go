// Package stress runs the heaviest legal requests against the built program, all at once. It is behind the build tag stress.
package stress
