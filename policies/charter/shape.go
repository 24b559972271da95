package charter

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"auditorium/models"
)

// checkShape names each place where a patch has no counterpart in the document, or a value of another sort.
// The JSON decoder would stop at the first, lose the path of some, and take "Tenure" for "tenure".
func checkShape(problems *models.Problems, field string, present, patch json.RawMessage) {
	if bytes.Equal(patch, []byte("null")) {
		return
	}
	var known, given map[string]json.RawMessage
	if json.Unmarshal(present, &known) != nil {
		if refusal, refused := errors.AsType[*models.Error](checkValue(field, patch)); refused {
			problems.Add(field, refusal.Message)
		}
		return
	}
	names := strings.Join(slices.Sorted(maps.Keys(known)), ", ")
	if json.Unmarshal(patch, &given) != nil {
		problems.Add(field, models.Msg("charter.error.section", "names", names))
		return
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch inner, exists := known[name]; {
		case exists:
			checkShape(problems, field+"."+name, inner, given[name])
		case field == Path("permissions").Field():
			problems.Add(field+"."+name, models.Msg("charter.error.not_an_action", "names", names))
		default:
			problems.Add(field+"."+name, models.Msg("charter.error.unknown", "name", name, "names", names))
		}
	}
}

// checkValue decodes one setting by itself, into the place that it has in a charter.
func checkValue(field string, value json.RawMessage) error {
	document, err := nest(Path(strings.TrimPrefix(field, "charter.")), value)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.DisallowUnknownFields()
	return mistyped(field, decoder.Decode(&Charter{}))
}

// nest is the patch that sets one path.
func nest(path Path, value json.RawMessage) (_ json.RawMessage, err error) {
	for _, name := range slices.Backward(strings.Split(string(path), ".")) {
		if value, err = json.Marshal(map[string]json.RawMessage{name: value}); err != nil {
			return nil, err
		}
	}
	return value, nil
}

func mistyped(field string, err error) error {
	if err == nil || models.IsKind(err, models.KindInvalid) {
		return err
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return models.Invalid(field, models.Msg("charter.error.type", "found", wrong.Value))
	}
	return models.Invalid(field, models.Msg("charter.error.unreadable", "cause", strings.TrimPrefix(err.Error(), "json: ")))
}
