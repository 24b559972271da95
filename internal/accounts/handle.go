package accounts

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/secure/bidirule"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"auditorium/internal/database"
	"auditorium/models"
)

var (
	// handlePattern allows the joiners, which Persian and Indic words need, and which PRECIS holds to those places.
	handlePattern   = regexp.MustCompile(`^[\pL\p{Nd}_]([\pL\pM\p{Nd}_.\x{200c}\x{200d}-]{0,38}[\pL\pM\p{Nd}_])?$`)
	fediverseHandle = regexp.MustCompile(`^[A-Za-z0-9_]([A-Za-z0-9_.-]{0,38}[A-Za-z0-9_])?$`)
	withoutJoiners  = strings.NewReplacer("\u200c", "", "\u200d", "")

	// These are RFC 8265's two profiles for user names, less the bidi rule. The library's own apply that to all
	// that is not ASCII, and so refuse "josé_"; the RFC applies it only to text with right-to-left letters.
	asTyped    = precis.NewIdentifier(precis.FoldWidth, precis.Norm(norm.NFC))
	asCompared = precis.NewIdentifier(precis.FoldWidth, precis.LowerCase(), precis.Norm(norm.NFC))
)

// CheckHandle returns a member's handle as it is stored: under PRECIS (RFC 8265), and without the spaces or the @ that
// people type around it. It may be in any one script.
func CheckHandle(problems *models.Problems, field, handle string) string {
	handle = trimHandle(handle)
	enforced, err := asTyped.String(handle)
	switch {
	case len(handle) <= models.MaxTitle && mixesScripts(handle):
		problems.Add(field, models.Msg("account.error.handle_scripts"))
	case err != nil || !handlePattern.MatchString(enforced), bidirule.DirectionString(enforced) == bidi.RightToLeft && !bidirule.ValidString(enforced):
		problems.Add(field, models.Msg("account.error.handle"))
	default:
		return enforced
	}
	return handle
}

// CheckCommunityHandle is CheckHandle for a name in the fediverse, where other servers take only ASCII.
func CheckCommunityHandle(problems *models.Problems, field, handle string) string {
	if handle = trimHandle(handle); !fediverseHandle.MatchString(handle) {
		problems.Add(field, models.Msg("account.error.community_handle"))
	}
	return handle
}

// HandleKey is the form in which handles are compared: whatever the case, the width or the way of typing an accent.
func HandleKey(handle string) string {
	handle = trimHandle(handle)
	if key, err := asCompared.String(handle); err == nil {
		return key
	}
	return strings.ToLower(handle)
}

// HandleLook is the same for handles that can be taken for each other, by the skeletons of Unicode's UTS 39.
// It is stored, so a change to it needs a migration.
func HandleLook(handle string) string {
	// The first pass sees capitals, of which I looks like l. The second sees the rest in lower case, where m looks like rn.
	look := []rune(confusables.Skeleton(strings.ToLower(confusables.Skeleton(withoutJoiners.Replace(handle)))))
	// A mark that is repeated is often drawn only once.
	return string(slices.CompactFunc(look, func(a, b rune) bool { return a == b && unicode.IsMark(a) }))
}

// ByHandle finds an account, whatever the letter case.
func ByHandle(tx *database.Tx, handle string) (models.Member, error) {
	// An erased account's key starts with ~.
	key := HandleKey(handle)
	if !models.Storable(key) || strings.HasPrefix(key, "~") {
		return models.Member{}, models.NotFound()
	}
	return database.One[models.Member](tx.Where("handle_key = ?", key))
}

func trimHandle(handle string) string { return strings.TrimPrefix(strings.TrimSpace(handle), "@") }

// mixesScripts is true of a handle with letters of two scripts, unless Japanese, Korean or Chinese writes with both.
func mixesScripts(handle string) bool {
	var used []string
	for name, script := range unicode.Scripts {
		if name != "Common" && name != "Inherited" && strings.ContainsFunc(handle, func(r rune) bool { return unicode.Is(script, r) }) {
			used = append(used, name)
		}
	}
	together := [][]string{{"Latin", "Han", "Hiragana", "Katakana"}, {"Latin", "Han", "Hangul"}, {"Latin", "Han", "Bopomofo"}}
	return len(used) > 1 && !slices.ContainsFunc(together, func(allowed []string) bool {
		return !slices.ContainsFunc(used, func(name string) bool { return !slices.Contains(allowed, name) })
	})
}
