package catalog

import (
	"slices"
	"strings"
	"unicode/utf8"

	"auditorium/models"
)

const (
	maxTags      = 30
	maxTagLength = 60
)

// Theme is a family of harms, with its sub-types.
type Theme struct {
	Tag      models.Tag   `json:"tag"`
	SubTypes []models.Tag `json:"sub_types"`
}

// Themes is the taxonomy of Shelby et al., "Sociotechnical Harms of Algorithmic Systems" (AIES 2023).
func Themes() []Theme {
	return []Theme{
		{"representational", []models.Tag{"stereotyping", "demeaning", "erasing", "alienating", "denying-self-identification", "reifying-categories"}},
		{"allocative", []models.Tag{"opportunity-loss", "economic-loss"}},
		{"quality-of-service", []models.Tag{"alienation", "increased-labor", "service-loss"}},
		{"interpersonal", []models.Tag{"loss-of-agency", "tech-facilitated-violence", "diminished-well-being", "privacy-violations"}},
		{"social-system", []models.Tag{"information-harms", "cultural-harms", "civic-harms", "socio-economic-harms", "environmental-harms"}},
	}
}

// Groups lists the built-in tags for who is affected.
func Groups() []models.Tag {
	return []models.Tag{
		"race", "gender", "religion", "sexual-orientation", "national-origin", "age", "income", "education", "disability", "language", "body",
	}
}

// Family is the tag with its sub-types, if it is a theme.
func Family(tag models.Tag) []models.Tag {
	for _, theme := range Themes() {
		if theme.Tag == tag {
			return append([]models.Tag{tag}, theme.SubTypes...)
		}
	}
	return []models.Tag{tag}
}

// ThemeOf is the theme that the tag is, or is a sub-type of.
func ThemeOf(tag models.Tag) (models.Tag, bool) {
	for _, theme := range Themes() {
		if theme.Tag == tag || slices.Contains(theme.SubTypes, tag) {
			return theme.Tag, true
		}
	}
	return "", false
}

// BuiltIn reports whether every instance knows the tag.
func BuiltIn(tag models.Tag) bool {
	_, harm := ThemeOf(tag)
	return harm || slices.Contains(Groups(), tag)
}

// Label is how a tag is shown: a built-in one in the reader's language, and a member's own as it was written.
func Label(tag models.Tag) models.Message {
	if BuiltIn(tag) {
		return models.Named("tag", tag)
	}
	return models.Msg("tag.own", "words", string(tag))
}

// Normalize is the one spelling of a tag.
func Normalize(tag models.Tag) models.Tag {
	if slug := models.Tag(Slug(string(tag))); BuiltIn(slug) {
		return slug
	}
	return models.Tag(strings.Join(strings.Fields(strings.ToLower(strings.TrimLeft(string(tag), "# "))), " "))
}

// CheckTags normalises a field's tags, and drops blanks and repeats.
func CheckTags(problems *models.Problems, field string, tags []models.Tag) []models.Tag {
	var kept []models.Tag
	for _, tag := range tags {
		if tag = Normalize(tag); tag == "" || slices.Contains(kept, tag) {
			continue
		}
		if len(kept) == maxTags {
			problems.Add(field, models.Msg("error.too_many").Int("limit", maxTags))
			break
		}
		problems.Optional(field, string(tag), maxTagLength)
		kept = append(kept, tag)
	}
	return kept
}

// FitTags is CheckTags for another server's, where nobody can be asked to correct them: what does not fit is left out.
func FitTags(tags []models.Tag) []models.Tag {
	return slices.DeleteFunc(CheckTags(new(models.Problems), "", tags), func(tag models.Tag) bool { return utf8.RuneCountInString(string(tag)) > maxTagLength })
}

// CheckSeverity accepts a severity in any letter case, or none.
func CheckSeverity(problems *models.Problems, severity models.Severity) models.Severity {
	severity = models.Severity(strings.ToLower(strings.TrimSpace(string(severity))))
	if severity != "" {
		models.OneOf(problems, "severity", severity, models.Severities())
	}
	return severity
}
