package models

import "fmt"

// Apply sets a field from a patch, in which nil means "leave it".
func Apply[T any](field, patch *T) {
	if patch != nil {
		*field = *patch
	}
}

// Same reports whether two values without pointers say the same. Unlike reflect.DeepEqual, it takes an empty list
// for an absent one; and in hex, no text can pass for a separator.
func Same[T any](a, b T) bool { return fmt.Sprintf("%x", any(a)) == fmt.Sprintf("%x", any(b)) }
