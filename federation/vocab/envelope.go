package vocab

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"github.com/go-fed/activity/streams"
	as "github.com/go-fed/activity/streams/vocab"
)

// envelope is what activities and notes have in common: who, for whom, about what, and when.
type envelope struct {
	Addressing
	id                             string
	actor, attributedTo, inReplyTo string
	published, updated             time.Time
}

// enveloped is satisfied by go-fed's activities and objects alike.
type enveloped interface {
	as.Type
	GetActivityStreamsTo() as.ActivityStreamsToProperty
	GetActivityStreamsCc() as.ActivityStreamsCcProperty
	GetActivityStreamsAudience() as.ActivityStreamsAudienceProperty
	GetActivityStreamsAttributedTo() as.ActivityStreamsAttributedToProperty
	GetActivityStreamsInReplyTo() as.ActivityStreamsInReplyToProperty
	GetActivityStreamsPublished() as.ActivityStreamsPublishedProperty
	GetActivityStreamsUpdated() as.ActivityStreamsUpdatedProperty
}

// resolved gives go-fed the node's references and times, as the given type and under our own context.
func resolved(n node, kind Type) (enveloped, bool) {
	flat := node{"@context": Namespace, "type": string(kind)}
	flat.set("id", n.reference("id"))
	flat.set("published", n.text("published"))
	flat.set("updated", n.text("updated"))
	for _, name := range []string{"actor", "attributedTo", "to", "cc", "audience", "inReplyTo"} {
		iris := []any{}
		for _, iri := range n.references(name) {
			iris = append(iris, iri)
		}
		flat[name] = iris
	}
	typed, err := streams.ToType(context.Background(), flat)
	result, ok := typed.(enveloped)
	return result, ok && err == nil
}

func readEnvelope(typed enveloped) envelope {
	e := envelope{
		Addressing: Addressing{
			To:       iris(typed.GetActivityStreamsTo()),
			Cc:       iris(typed.GetActivityStreamsCc()),
			Audience: first(iris(typed.GetActivityStreamsAudience())),
		},
		attributedTo: first(iris(typed.GetActivityStreamsAttributedTo())),
		inReplyTo:    first(iris(typed.GetActivityStreamsInReplyTo())),
	}
	if id := typed.GetJSONLDId(); id != nil {
		e.id = id.Get().String()
	}
	if published := typed.GetActivityStreamsPublished(); published != nil {
		e.published = storableTime(published.Get())
	}
	if updated := typed.GetActivityStreamsUpdated(); updated != nil {
		e.updated = storableTime(updated.Get())
	}
	if activity, ok := typed.(as.ActivityStreamsActivity); ok {
		e.actor = first(iris(activity.GetActivityStreamsActor()))
	}
	return e
}

// storableTime is the time as both databases keep it, or zero if it is absurd.
func storableTime(at time.Time) time.Time {
	if at = at.UTC(); at.Year() < 1970 || at.Year() > 9999 {
		return time.Time{}
	}
	return at.Truncate(time.Microsecond)
}

func iris[Item interface{ GetIRI() *url.URL }](property interface {
	Len() int
	At(int) Item
},
) []string {
	var list []string
	for i := range property.Len() {
		if iri := property.At(i).GetIRI(); iri != nil {
			list = append(list, iri.String())
		}
	}
	return list
}

// write builds the envelope with go-fed. Activity has every property of Note and one more, so it serves for both.
func (e envelope) write(kind Type) (node, error) {
	id, err := url.Parse(e.id)
	if err != nil {
		return nil, fmt.Errorf("writing an id: %w", err)
	}
	typed := streams.NewActivityStreamsActivity()
	typed.SetJSONLDId(streams.NewJSONLDIdProperty())
	typed.GetJSONLDId().Set(id)
	link(typed.SetActivityStreamsActor, streams.NewActivityStreamsActorProperty(), e.actor)
	link(typed.SetActivityStreamsAttributedTo, streams.NewActivityStreamsAttributedToProperty(), e.attributedTo)
	link(typed.SetActivityStreamsInReplyTo, streams.NewActivityStreamsInReplyToProperty(), e.inReplyTo)
	link(typed.SetActivityStreamsAudience, streams.NewActivityStreamsAudienceProperty(), e.Audience)
	date(typed.SetActivityStreamsPublished, streams.NewActivityStreamsPublishedProperty(), e.published)
	date(typed.SetActivityStreamsUpdated, streams.NewActivityStreamsUpdatedProperty(), e.updated)
	written, err := typed.Serialize()
	if err != nil {
		return nil, fmt.Errorf("writing %s: %w", e.id, err)
	}
	written["type"] = kind
	// Lemmy wants both as arrays, where go-fed would write a list of one as a string.
	if len(e.To) > 0 {
		written["to"], written["cc"] = e.To, append([]string{}, e.Cc...)
	}
	return written, nil
}

func link[P interface{ AppendIRI(*url.URL) }](set func(P), property P, iri string) {
	if parsed, err := url.Parse(iri); err == nil && iri != "" {
		property.AppendIRI(parsed)
		set(property)
	}
}

func date[P interface{ Set(time.Time) }](set func(P), property P, at time.Time) {
	if !at.IsZero() {
		property.Set(at.UTC())
		set(property)
	}
}
