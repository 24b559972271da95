package vocab

// Collection is a collection, or one page of one.
type Collection struct {
	ID    string
	Type  Type
	Total int
	Items []Object
	// First is a Link or an embedded *Collection, or nil if there are no pages.
	First        Object
	Next, PartOf string
}

// IRI implements Object.
func (c *Collection) IRI() string { return c.ID }

func readCollection(n node) *Collection {
	total, _ := n["totalItems"].(float64)
	return &Collection{
		ID: n.reference("id"), Type: n.kind(), Total: int(min(max(total, 0), 1<<30)),
		Items: append(readAll(n, "orderedItems"), readAll(n, "items")...),
		First: first(readAll(n, "first")), Next: n.reference("next"), PartOf: n.reference("partOf"),
	}
}

func (c *Collection) write() (any, error) {
	items, err := writeAll(c.Items)
	if err != nil {
		return nil, err
	}
	written := node{"id": c.ID, "type": c.Type, "totalItems": c.Total}
	if c.Type == Unordered || c.Type == UnorderedPage {
		written["items"] = items
	} else {
		written["orderedItems"] = items
	}
	written.set("next", c.Next)
	written.set("partOf", c.PartOf)
	if c.First != nil {
		written["first"], err = c.First.write()
	}
	return written, err
}
