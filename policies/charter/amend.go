package charter

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"auditorium/models"
)

// Amend applies a JSON merge patch (RFC 7386) and validates the result. A setting patched to null returns to its default.
func (c Charter) Amend(patch []byte) (Charter, error) {
	patch, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), patch) // Editors on Windows add a mark, or save UTF-16.
	if err != nil {
		return Charter{}, unreadable(err)
	}
	var sections map[string]json.RawMessage
	if err := json.Unmarshal(patch, &sections); err != nil {
		return Charter{}, unreadable(err)
	}
	if sections == nil {
		return Charter{}, models.Invalid("charter", models.Msg("charter.error.not_object"))
	}
	document, err := json.Marshal(c)
	if err != nil {
		return Charter{}, err
	}
	if document, err = jsonpatch.MergePatch(document, patch); err != nil {
		return Charter{}, unreadable(err)
	}
	amended, err := Parse(document)
	if err != nil {
		return Charter{}, unreadable(err)
	}
	return amended, amended.Validate()
}

// Parse reads a document over the defaults, so that one stored before a setting existed still has it.
func Parse(document []byte) (Charter, error) {
	defaults, err := json.Marshal(Default(""))
	if err != nil {
		return Charter{}, err
	}
	if document, err = jsonpatch.MergePatch(defaults, document); err != nil {
		return Charter{}, err
	}
	var c Charter
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.DisallowUnknownFields()
	return c, decoder.Decode(&c)
}

func unreadable(err error) error {
	if models.IsKind(err, models.KindInvalid) {
		return err
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mistyped.Field == "" {
			return models.Invalid("charter", models.Msg("charter.error.not_object"))
		}
		return models.Invalid("charter."+mistyped.Field, models.Msg("charter.error.type", "found", mistyped.Value))
	}
	if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return models.Invalid("charter", models.Msg("charter.error.unknown", "name", name))
	}
	return models.Invalid("charter", models.Msg("charter.error.syntax", "cause", err.Error()))
}
