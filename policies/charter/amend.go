package charter

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"auditorium/models"
)

// Amend applies a JSON merge patch (RFC 7386) and validates the result. A setting patched to null returns to its default.
func (c Charter) Amend(patch []byte) (Charter, error) {
	patch, err := readPatch(patch)
	if err != nil {
		return Charter{}, err
	}
	document, err := json.Marshal(c)
	if err != nil {
		return Charter{}, err
	}
	var problems models.Problems
	checkShape(&problems, "charter", document, patch)
	if err := problems.Err(); err != nil {
		return Charter{}, err
	}
	if document, err = jsonpatch.MergePatch(document, patch); err != nil {
		return Charter{}, err
	}
	amended, err := Parse(document)
	if err != nil {
		return Charter{}, err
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
	if err := json.Unmarshal(document, &c); err != nil {
		return Charter{}, mistyped("charter", err)
	}
	return c.tidy(), nil
}

// readPatch takes JSON as editors save it: on Windows they add a byte order mark, or write UTF-16.
func readPatch(saved []byte) ([]byte, error) {
	patch, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil || !utf8.Valid(patch) || bytes.ContainsRune(patch, 0) {
		return nil, models.Invalid("charter", models.Msg("charter.error.encoding"))
	}
	var sections map[string]json.RawMessage
	err = json.Unmarshal(patch, &sections)
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(bytes.TrimRight(patch[:broken.Offset], "\r\n"), []byte("\n"))
		return nil, models.Invalid("charter", models.Msg("charter.error.syntax", "cause", broken.Error()).Int("line", line))
	}
	if err != nil || sections == nil {
		return nil, models.Invalid("charter", models.Msg("charter.error.not_object"))
	}
	return patch, nil
}

// tidy gives each charter one spelling, so that an amendment which only reorders a list is seen to change nothing.
func (c Charter) tidy() Charter {
	for _, text := range []*string{&c.About.Name, &c.About.Purpose, &c.About.CodeOfConduct, &c.About.Terms, &c.About.Contact} {
		*text = tidyText(*text)
	}
	links := make([]SupportLink, len(c.About.Support))
	for i, link := range c.About.Support {
		links[i] = SupportLink{Label: strings.Join(strings.Fields(link.Label), " "), URL: strings.ReplaceAll(tidyText(link.URL), " ", "%20")}
	}
	c.About.Name, c.About.Support = strings.Join(strings.Fields(c.About.Name), " "), links
	c.Content.RequiredFields = set(c.Content.RequiredFields)
	c.Permissions = maps.Clone(c.Permissions)
	for action, p := range c.Permissions {
		c.Permissions[action] = Permission{Roles: set(p.Roles), Conditions: set(p.Conditions), Verifications: p.Verifications}
	}
	return c
}

func tidyText(text string) string {
	return strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
}

// set is never nil, which would be stored as null and read back as "the default".
func set[T ~string](values []T) []T {
	sorted := append([]T{}, values...)
	slices.Sort(sorted)
	return slices.Compact(sorted)
}
