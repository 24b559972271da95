package models

import "fmt"

// Apply sets a field from a patch, in which nil means "leave it".
func Apply[T any](field, patch *T) {
	if patch != nil {
		*field = *patch
	}
}

// Same reports whether two contents say the same, taking an empty list for an absent one.
func Same[T any](a, b T) bool { return fmt.Sprintf("%q", any(a)) == fmt.Sprintf("%q", any(b)) }
