package vocab

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"
)

// Extension is the namespace of Auditorium's own terms. It is a name and not an address: nothing is fetched from it.
const Extension = "urn:x-auditorium:"

// Encode writes a document, with every term beyond the two standard contexts defined inline.
func Encode(object Object) ([]byte, error) {
	written, err := object.write()
	if err != nil {
		return nil, err
	}
	if root, ok := written.(node); ok {
		if root["@context"], err = encodedContext(); err != nil {
			return nil, err
		}
	}
	return marshal(written)
}

// encodedContext is made once, as it is most of a small activity.
var encodedContext = sync.OnceValues(func() (json.RawMessage, error) {
	return marshal([]any{Namespace, "https://w3id.org/security/v1", terms()})
})

// marshal leaves angle brackets alone, since escaped HTML would take several times the room.
func marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, fmt.Errorf("encoding a document: %w", err)
	}
	return out.Bytes(), nil
}

func terms() node {
	const (
		security   = "https://w3id.org/security#"
		goToSocial = "https://gotosocial.org/ns#"
		quotes     = "https://w3id.org/fep/044f#"
	)
	typed := func(id, valueType string) node { return node{"@id": id, "@type": valueType} }
	return node{
		"finding":                   typed(Extension+"finding", "@json"),
		"response":                  typed(Extension+"response", "@json"),
		"study":                     typed(Extension+"study", "@json"),
		"Hashtag":                   "as:Hashtag",
		"sensitive":                 "as:sensitive",
		"manuallyApprovesFollowers": "as:manuallyApprovesFollowers",
		"discoverable":              "http://joinmastodon.org/ns#discoverable",
		"featured":                  typed("http://joinmastodon.org/ns#featured", "@id"),
		"postingRestrictedToMods":   "https://join-lemmy.org/ns#postingRestrictedToMods",
		"webfinger":                 "https://purl.archive.org/socialweb/webfinger#webfinger",
		"Multikey":                  security + "Multikey",
		"assertionMethod":           typed(security+"assertionMethod", "@id"),
		"controller":                typed(security+"controller", "@id"),
		"publicKeyMultibase":        typed(security+"publicKeyMultibase", security+"multibase"),
		"QuoteRequest":              quotes + "QuoteRequest",
		"QuoteAuthorization":        quotes + "QuoteAuthorization",
		"interactionPolicy":         typed(goToSocial+"interactionPolicy", "@id"),
		"canQuote":                  typed(goToSocial+"canQuote", "@id"),
		"automaticApproval":         typed(goToSocial+"automaticApproval", "@id"),
		"interactingObject":         typed(goToSocial+"interactingObject", "@id"),
		"interactionTarget":         typed(goToSocial+"interactionTarget", "@id"),
	}
}

func writeAll(objects []Object) ([]any, error) {
	values := make([]any, len(objects))
	for i, object := range objects {
		var err error
		if values[i], err = object.write(); err != nil {
			return nil, err
		}
	}
	return values, nil
}
