package transcripts

import (
	"errors"

	"auditorium/models"
)

// looseMessages gathers a conversation whose messages are the records of the file.
type looseMessages struct {
	conversation    Conversation
	records, bytes  int
	guessedEncoding bool
	// characters has the name of whoever said each reply, by its turn, in a SillyTavern chat.
	characters map[int]string
}

func (l *looseMessages) add(raw []byte) error {
	m, err := decode[message](raw)
	if err == nil && l.admit(len(raw)) {
		m.tell(&l.conversation.Thread, Turn{})
	}
	return err
}

// admit counts a message of so many bytes, and reports whether the conversation is still within the limits.
func (l *looseMessages) admit(bytes int) bool {
	l.records, l.bytes = l.records+1, l.bytes+bytes
	return l.bytes <= maxRecordBytes && l.records <= maxRecordValues/4
}

// markGap shows where a record between the messages could not be read.
func (l *looseMessages) markGap(cause error) {
	if l.records == 0 {
		return
	}
	kind := models.OmittedDamaged
	if errors.Is(cause, ReasonNotAChat) {
		kind = models.OmittedUnknown
	}
	if turns := l.conversation.Turns; len(turns) > 0 {
		turns[len(turns)-1].mark(omitted(kind, ""))
	}
}

func (r *reading) flushLoose() error {
	gathered := r.loose
	r.loose = looseMessages{}
	switch {
	case gathered.records == 0:
		return nil
	case gathered.bytes > maxRecordBytes || gathered.records > maxRecordValues/4:
		r.skip(ReasonTooLarge, gathered.conversation.Title)
		return nil
	case gathered.guessedEncoding:
		gathered.conversation.warn(GuessedEncoding)
	}
	gathered.nameCharacters()
	return r.emit(gathered.conversation)
}
