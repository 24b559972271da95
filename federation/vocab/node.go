package vocab

import (
	"maps"
	"slices"
	"strings"
)

// node is a JSON object. Its readers take each property in every shape that servers give it, and never fail.
type node map[string]any

// maxReferences bounds the work that one property can cause.
const maxReferences = 200

// values treats a single value as a list of one.
func (n node) values(name string) []any {
	switch value := n[name].(type) {
	case nil:
		return nil
	case []any:
		return value
	default:
		return []any{value}
	}
}

// children are the values that are objects.
func (n node) children(name string) []node {
	var children []node
	for _, value := range n.values(name) {
		if child, ok := value.(map[string]any); ok {
			children = append(children, child)
		}
	}
	return children
}

// child is the first of children, or an empty node.
func (n node) child(name string) node { return first(n.children(name)) }

// text is the first value that is a string, or else the first of its translations.
func (n node) text(name string) string {
	for _, value := range n.values(name) {
		if text, ok := value.(string); ok && text != "" {
			return storable(text)
		}
	}
	text, _ := n.child(name + "Map")[n.language(name)].(string)
	return storable(text)
}

func (n node) language(name string) string {
	return first(slices.Sorted(maps.Keys(n.child(name + "Map"))))
}

func (n node) flag(name string) bool { return n[name] == true }

// references are the ids of the values, whether they are linked or embedded.
func (n node) references(name string) []string {
	var iris []string
	for _, value := range n.values(name) {
		if iri := reference(value); iri != "" && len(iris) < maxReferences {
			iris = append(iris, iri)
		}
	}
	return iris
}

func (n node) reference(name string) string { return first(n.references(name)) }

// page is the address that a person would open.
func (n node) page() string {
	for _, link := range n.children("url") {
		if link.text("mediaType") == "text/html" {
			return link.reference("href")
		}
	}
	return n.reference("url")
}

// kind is the type, without the prefix that a compacted document may give it.
func (n node) kind() Type {
	return Type(strings.TrimPrefix(strings.TrimPrefix(n.text("type"), Namespace+"#"), "as:"))
}

// set leaves out a property that is empty, since strict peers refuse null and "".
func (n node) set(name, text string) {
	if text != "" {
		n[name] = text
	}
}

func reference(value any) string {
	switch value := value.(type) {
	case string:
		if value == "Public" || value == "as:Public" {
			return Public
		}
		return CleanIRI(value)
	case map[string]any:
		if href := node(value).text("href"); href != "" {
			return CleanIRI(href)
		}
		return CleanIRI(node(value).text("id"))
	}
	return ""
}

// storable removes what PostgreSQL cannot hold.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "")
}

func first[T any](list []T) (value T) {
	if len(list) > 0 {
		return list[0]
	}
	return value
}
