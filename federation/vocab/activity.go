package vocab

import (
	"cmp"
	"time"
)

// Activity is something that an actor did.
type Activity struct {
	Addressing
	ID    string
	Type  Type
	Actor string
	// Object is never nil after Decode: an activity without one has the empty Link.
	Object Object
	// Also holds the further objects of a Flag.
	Also []Object
	// Reason is the text of a Flag.
	Reason string
	// Instrument is the quoting post of a QuoteRequest, and Result the authorisation in the Accept of one.
	Instrument, Result string
	Published, Updated time.Time
}

// IRI implements Object.
func (a *Activity) IRI() string { return a.ID }

func readActivity(n node, e envelope) *Activity {
	activity := &Activity{
		Addressing: e.Addressing, ID: e.id, Type: n.kind(), Actor: e.actor, Published: e.published, Updated: e.updated,
		Object: Link(""), Reason: cmp.Or(n.text("content"), n.text("summary")),
		Instrument: n.reference("instrument"), Result: n.reference("result"),
	}
	if objects := readAll(n, "object"); len(objects) > 0 {
		activity.Object, activity.Also = objects[0], append(activity.Also, objects[1:]...)
	}
	return activity
}

func (a *Activity) write() (any, error) {
	written, err := envelope{Addressing: a.Addressing, id: a.ID, actor: a.Actor, published: a.Published, updated: a.Updated}.write(a.Type)
	if err != nil {
		return nil, err
	}
	objects, err := writeAll(append([]Object{a.Object}, a.Also...))
	if err != nil {
		return nil, err
	}
	written["object"] = objects[0]
	if len(objects) > 1 {
		written["object"] = objects
	}
	written.set("content", a.Reason)
	written.set("instrument", a.Instrument)
	written.set("result", a.Result)
	return written, nil
}

// QuoteAuthorization lets other servers check that a post may quote one of ours (FEP-044f).
type QuoteAuthorization struct {
	ID, AttributedTo string
	Quoting, Quoted  string
}

// IRI implements Object.
func (q *QuoteAuthorization) IRI() string { return q.ID }

func (q *QuoteAuthorization) write() (any, error) {
	return node{
		"id": q.ID, "type": "QuoteAuthorization", "attributedTo": q.AttributedTo,
		"interactingObject": q.Quoting, "interactionTarget": q.Quoted,
	}, nil
}
