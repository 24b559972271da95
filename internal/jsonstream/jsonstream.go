// Package jsonstream writes JSON as it is encoded. Package encoding/json would first build it whole, in three times its size.
package jsonstream

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Write writes the value and a line break, as encoding/json's Encoder does when told not to escape HTML.
func Write(w io.Writer, value any) error {
	if err := json.MarshalWrite(w, value, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false)); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
