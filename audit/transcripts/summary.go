package transcripts

import (
	"maps"
	"slices"

	"auditorium/models"
)

// Reason says why a record or a file gave no conversation.
type Reason string

// The reasons.
const (
	ReasonEmpty        Reason = "empty"
	ReasonDamaged      Reason = "damaged"
	ReasonBadRow       Reason = "bad_row"
	ReasonCutShort     Reason = "cut_short"
	ReasonCycle        Reason = "cycle"
	ReasonTooDeep      Reason = "too_deep"
	ReasonTooLarge     Reason = "too_large"
	ReasonNotAChat     Reason = "not_a_chat"
	ReasonNotAPrompt   Reason = "not_a_prompt"
	ReasonOtherProduct Reason = "other_product"
	ReasonManifest     Reason = "manifest"
	ReasonMemoryOnly   Reason = "memory_only"
	ReasonWebPage      Reason = "web_page"
	ReasonNotText      Reason = "not_text"
	ReasonOtherArchive Reason = "other_archive"
	ReasonNestedZip    Reason = "nested_zip"
	ReasonLocked       Reason = "locked"
)

// Error lets a parser give up with a reason.
func (r Reason) Error() string { return string(r) }

// Message says what happened and what to do about it.
func (r Reason) Message() models.Message { return models.Named("transcript.skipped", r) }

// Skip is one thing that was passed over.
type Skip struct {
	Reason Reason
	// Title is the conversation's, where it could be read.
	Title string
	// File is the base name of the archive's entry.
	File string
}

// maxSkips bounds the list of what was passed over. The counts are not bounded.
const maxSkips = 1000

// Summary is the true account of one reading.
type Summary struct {
	Conversations int
	Skipped       []Skip
	SkippedBy     map[Reason]int
	// Memory is what the product remembered of the whole account, and so belongs to no one conversation.
	Memory []Trace
	// sawUnknown is set where a zip had a file that might have held chats, in no format that is known.
	sawUnknown bool
}

func (s *Summary) skip(skip Skip) {
	if s.SkippedBy == nil {
		s.SkippedBy = map[Reason]int{}
	}
	if s.SkippedBy[skip.Reason]++; len(s.Skipped) < maxSkips {
		s.Skipped = append(s.Skipped, skip)
	}
}

// nothingRead explains a reading that gave no conversation, which is never a success.
func (s *Summary) nothingRead() error {
	var causes []models.Message
	for _, reason := range slices.Sorted(maps.Keys(s.SkippedBy)) {
		cause := reason.Message()
		if i := slices.IndexFunc(s.Skipped, func(skip Skip) bool { return skip.Reason == reason }); i >= 0 && s.Skipped[i].File != "" {
			cause = models.Msg("transcript.in_file", "file", s.Skipped[i].File).Phrase("cause", cause)
		}
		causes = append(causes, cause)
	}
	switch {
	case len(causes) > 0:
	case len(s.Memory) > 0:
		causes = append(causes, ReasonMemoryOnly.Message())
	case s.sawUnknown:
		causes = append(causes, ReasonNotAChat.Message())
	default:
		return models.Invalid(FileField, models.Msg("transcript.no_chats"))
	}
	return models.Invalid(FileField, models.Msg("transcript.nothing_read").Phrase("causes", causes...))
}
