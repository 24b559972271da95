package transcripts

// lexer follows whether a run of JSON is inside a string.
type lexer struct{ inString, escaped bool }

// quoted takes the next byte, and reports whether it belongs to a string.
// No string holds a line break, so one ends it; a stray quote then spoils a line and not the rest of the file.
func (l *lexer) quoted(c byte) bool {
	switch {
	case c == '\n':
		*l = lexer{}
		return false
	case l.escaped:
		l.escaped = false
	case c == '"':
		l.inString = !l.inString
	case l.inString:
		l.escaped = c == '\\'
	default:
		return false
	}
	return true
}

type stop int

const (
	atChunkEnd stop = iota
	atEnd
	// atConversations is just inside the array under a top-level "conversations" key.
	atConversations
)

// objectScan gathers one object as its bytes arrive, noting its keys and holding it to the limits.
type objectScan struct {
	record
	lexer
	depth, values int
	mayWrap       bool
	// last is the latest byte that was not white space.
	last      byte
	lineStart bool
	// word is the start of the latest string that stood directly in the object.
	word []byte
}

const longestKey = 32

func (s *objectScan) feed(chunk []byte) (used int, why stop) {
	used, why = s.advance(chunk)
	switch {
	case s.flaw != "":
	case len(s.raw)+used > maxRecordBytes, s.values > maxRecordValues:
		s.flaw = ReasonTooLarge
	default:
		s.raw = append(s.raw, chunk[:used]...)
	}
	return used, why
}

func (s *objectScan) advance(chunk []byte) (used int, why stop) {
	for i, c := range chunk {
		if s.quoted(c) {
			if s.last = '"'; s.depth == 1 && c != '"' && len(s.word) < longestKey {
				s.word = append(s.word, c)
			}
			s.lineStart = false
			continue
		}
		if c <= ' ' {
			s.lineStart = c == '\n'
			continue
		}
		if c == '{' && s.lineStart && s.last != '[' && s.last != ',' && s.last != ':' {
			s.flaw = ReasonDamaged // A line of a one-record-a-line file was cut off, and here is the next.
			return i, atEnd
		}
		s.last, s.lineStart = c, false
		if why := s.punctuate(c); why != atChunkEnd {
			return i + 1, why
		}
	}
	return len(chunk), atChunkEnd
}

func (s *objectScan) punctuate(c byte) stop {
	switch c {
	case '{', '[':
		s.values++
		if s.depth++; s.depth > maxDepth {
			s.flaw = ReasonTooDeep
		}
		if c == '[' && s.depth == 2 && s.mayWrap && string(s.word) == "conversations" {
			return atConversations
		}
	case '}', ']':
		if s.depth--; s.depth == 0 {
			return atEnd
		}
	case ':':
		if s.depth == 1 && len(s.keys) < maxKeys {
			s.keys = append(s.keys, string(s.word))
		}
	case ',':
		s.values++
		s.word = s.word[:0]
	}
	return atChunkEnd
}
