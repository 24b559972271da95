package transcripts

import (
	"cmp"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"auditorium/models"
)

// Entries are matched at any depth, since people unzip an export and zip it again.
var (
	// neverOpened covers the account's files, which hold e-mail addresses and phone numbers, and what macOS adds.
	neverOpened = regexp.MustCompile(`(?:^|/)(?:__macosx/|financial/|user profile/|\._|light_metadata[^/]*$|(?:users?|user_settings|login_history)\.json$)`)
	// uploadedFile is something that was attached to a chat. Whatever it holds is not the person's history.
	uploadedFile   = regexp.MustCompile(`^file[-_]`)
	exportedChats  = regexp.MustCompile(`(?:^|/)(?:conversations(?:[-_ ]?\(?\d+\)?| copy)?|memories)\.json$`)
	geminiActivity = regexp.MustCompile(`gemini.*\.(?:json|html)$`)
	anyData        = regexp.MustCompile(`\.(?:json|jsonl|ndjson|html?|csv)$`)
	anyText        = regexp.MustCompile(`\.(?:txt|md)$`)
)

const nameMap = "conversation_asset_file_names.json"

func (a *archive) index() {
	slices.SortStableFunc(a.entries, func(x, y entry) int { return cmp.Compare(x.base, y.base) })
	i := slices.IndexFunc(a.entries, func(e entry) bool { return e.base == nameMap })
	if i < 0 {
		return
	}
	// Without the map, images only lack their old names.
	if source, err := a.entries[i].open(); err == nil {
		defer source.Close()
		raw, _ := io.ReadAll(io.LimitReader(decoded(source), maxDirectoryBytes))
		a.names, _ = decode[map[string]string](raw)
	}
}

// chatFiles picks the files that a product is known to keep its chats in. Failing those it tries any data, then any text.
func (a *archive) chatFiles() []file {
	if files := append(a.matching(exportedChats, false), a.matching(geminiActivity, true)...); len(files) > 0 {
		return files
	}
	if files := a.matching(anyData, true); len(files) > 0 {
		return files
	}
	return a.matching(anyText, true)
}

func (a *archive) matching(pattern *regexp.Regexp, speculative bool) []file {
	var files []file
	for _, e := range a.entries {
		if pattern.MatchString(e.path) && !uploadedFile.MatchString(e.base) && speculative != exportedChats.MatchString(e.path) {
			files = append(files, file{name: line(e.base, models.MaxTitle), size: e.size(), open: e.open, speculative: speculative})
		}
	}
	return files
}

// media finds the entry whose name is ref, alone or followed by a suffix such as "-photo.png" or ".dat".
func (a *archive) media(ref string) *entry {
	if !uploadedFile.MatchString(ref) {
		return nil
	}
	for _, start := range []string{ref + ".", ref + "-", ref} {
		i, exact := slices.BinarySearchFunc(a.entries, start, func(e entry, name string) int { return cmp.Compare(e.base, name) })
		if exact || start != ref && i < len(a.entries) && strings.HasPrefix(a.entries[i].base, start) {
			return &a.entries[i]
		}
	}
	return nil
}

func (a *archive) originalName(ref string) string {
	e := a.media(ref)
	if e == nil {
		return ""
	}
	return line(path.Base(cmp.Or(a.names[e.base], e.base)), models.MaxTitle)
}
