package vocab

import (
	"encoding/json"
	"slices"

	"auditorium/models"
)

// MaxReplaced bounds Finding.Replaces.
const MaxReplaced = 20

// readFinding is nil for a value that is absent or of the wrong shape, which leaves an ordinary post.
func readFinding(n node) *Finding {
	if n == nil {
		return nil
	}
	var finding Finding
	encoded, err := json.Marshal(withoutNUL(map[string]any(n)))
	if err != nil || json.Unmarshal(encoded, &finding) != nil {
		return nil
	}
	if source := finding.BasedOn; source != nil {
		source.Post, source.URL = CleanIRI(source.Post), CleanIRI(source.URL)
		if !SameOrigin(source.Post, source.URL) || !slices.Contains(models.Positions(), source.Position) {
			finding.BasedOn = nil
		}
	}
	finding.Replaces = finding.Replaces[:min(len(finding.Replaces), MaxReplaced)]
	return &finding
}

func withoutNUL(value any) any {
	switch value := value.(type) {
	case string:
		return storable(value)
	case []any:
		for i := range value {
			value[i] = withoutNUL(value[i])
		}
	case map[string]any:
		for name := range value {
			value[name] = withoutNUL(value[name])
		}
	}
	return value
}

// Budget is the room that is left in a document.
type Budget struct{ Bytes, Objects int }

// Spend takes the room that a value needs, and reports false, taking nothing, if there is not enough.
func Spend[T any](b *Budget, value T) bool {
	encoded, err := marshal(value)
	objects, _ := measure(encoded)
	if err != nil || len(encoded) > b.Bytes || objects > b.Objects {
		return false
	}
	b.Bytes, b.Objects = b.Bytes-len(encoded), b.Objects-objects
	return true
}
