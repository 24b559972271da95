package vocab

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Limits on one document, checked before it is parsed.
const (
	MaxBytes   = 1 << 20
	MaxDepth   = 32
	MaxObjects = 500
)

// The reasons for which a document is refused. They are written for the sending server's operator.
var (
	ErrTooLarge  = errors.New("the document is too large")
	ErrMalformed = errors.New("the document is not ActivityStreams")
)

// Decode reads a document as plain JSON, and loads no context.
func Decode(data []byte) (object Object, err error) {
	if err := CheckLimits(data); err != nil {
		return nil, err
	}
	var root map[string]any
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &root); err != nil || root == nil {
		return nil, fmt.Errorf("%w: it must be a JSON object", ErrMalformed)
	}
	if keyword := restructuring(root); keyword != "" {
		return nil, fmt.Errorf("%w: %s is not supported", ErrMalformed, keyword)
	}
	if node(root).kind() == "" && root["publicKeyPem"] == nil {
		return nil, fmt.Errorf("%w: it has no type", ErrMalformed)
	}
	// go-fed panics on some values that it does not expect.
	defer func() {
		if cause := recover(); cause != nil {
			object, err = nil, fmt.Errorf("%w: %v", ErrMalformed, cause)
		}
	}()
	return read(root), nil
}

// CheckLimits returns ErrTooLarge for JSON that is past a limit.
func CheckLimits(data []byte) error {
	if len(data) > MaxBytes {
		return fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, MaxBytes)
	}
	switch objects, depth := measure(data); {
	case depth > MaxDepth:
		return fmt.Errorf("%w: the limit is %d levels", ErrTooLarge, MaxDepth)
	case objects > MaxObjects:
		return fmt.Errorf("%w: the limit is %d objects", ErrTooLarge, MaxObjects)
	}
	return nil
}

// measure allocates nothing, so that what is too large costs little to refuse.
func measure(data []byte) (objects, deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '{':
			objects++
			depth++
		case c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
		deepest = max(deepest, depth)
	}
	return objects, deepest
}

// restructuring finds a keyword with which a JSON-LD reader would see another document than we do.
func restructuring(value any) string {
	var children []any
	switch value := value.(type) {
	case []any:
		children = value
	case map[string]any:
		for name, child := range value {
			if name == "@graph" || name == "@included" || name == "@reverse" {
				return name
			}
			if name != "@context" {
				children = append(children, child)
			}
		}
	}
	for _, child := range children {
		if keyword := restructuring(child); keyword != "" {
			return keyword
		}
	}
	return ""
}

func read(n node) Object {
	switch kind := n.kind(); kind {
	case Application, Group, Service, "Organization", "Person":
		return readActor(n)
	case Unordered, Ordered, OrderedPage, UnorderedPage:
		return readCollection(n)
	case "Tombstone":
		return Tombstone(n.reference("id"))
	case "Note", "Article", "Page", "Question", "Event", "Video", "Audio", "Image":
		if typed, ok := resolved(n, "Note"); ok {
			return readNote(n, readEnvelope(typed))
		}
	default:
		if key := readKey(n); key.Material != "" {
			return &key
		}
		if typed, ok := resolved(n, "Activity"); ok && n["actor"] != nil {
			return readActivity(n, readEnvelope(typed))
		}
	}
	return Link(n.reference("id"))
}

// readAll reads a property whose values may be linked or embedded.
func readAll(n node, name string) []Object {
	var objects []Object
	for _, value := range n.values(name) {
		if len(objects) == MaxObjects {
			break
		}
		if child, ok := value.(map[string]any); ok {
			objects = append(objects, read(child))
		} else if iri := reference(value); iri != "" {
			objects = append(objects, Link(iri))
		}
	}
	return objects
}
