package transcripts

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
)

// Limits on one record, which together bound the memory that decoding it can take.
const (
	maxRecordBytes  = 24 << 20
	maxRecordValues = 500_000
	// maxDepth allows for LibreChat, which nests each message two levels inside the one before.
	maxDepth = 4_000
	// maxKeys is how many of a record's own keys are kept for telling its format.
	maxKeys = 256
)

// record is one value from the top of a JSON file. It is valid until the splitter reads the next.
type record struct {
	raw  []byte
	keys []string
	// flaw is why raw cannot be decoded, if it cannot.
	flaw Reason
	// endOfList stands in for a record where an array closed.
	endOfList bool
}

func (r record) has(keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(r.keys, key) })
}

// splitter cuts an array, a single object, one object a line, or an array inside a wrapper into records.
// It only matches brackets. Unlike a JSON decoder it can therefore go on after a record that is damaged or too large.
type splitter struct {
	in  *bufio.Reader
	buf []byte
	// lists counts the arrays that are open around the next record.
	lists   int
	wrapped bool
}

// next returns io.EOF after the last record.
func (s *splitter) next() (record, error) {
	for {
		c, err := s.in.ReadByte()
		if errors.Is(err, io.EOF) && s.lists > 0 {
			s.lists = 0
			return record{flaw: ReasonCutShort}, nil
		} else if err != nil {
			return record{}, err
		}
		switch c {
		case ' ', '\t', '\r', '\n', ',', '`', 0, 0x1A, 0xEF, 0xBB, 0xBF: // With a closing fence, padding, and the marks of joined files.
		case '[':
			if s.lists++; s.lists > maxDepth {
				return record{}, ReasonTooDeep
			}
		case ']':
			return s.closeList()
		case '{':
			if found, err := s.object(); err != nil || len(found.raw) > 0 || found.flaw != "" {
				return found, err
			}
		default:
			return record{flaw: ReasonNotAChat}, s.skipScalar(c)
		}
	}
}

func (s *splitter) closeList() (record, error) {
	s.lists = max(s.lists-1, 0)
	var err error
	if s.wrapped && s.lists == 0 {
		_, err = s.object() // What is left of the wrapper.
		s.wrapped = false
	}
	return record{endOfList: true}, err
}

func (s *splitter) skipScalar(c byte) error {
	for lexer := (lexer{}); lexer.quoted(c) || !bytes.ContainsRune([]byte(",]{\n"), rune(c)); {
		var err error
		if c, err = s.in.ReadByte(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return s.in.UnreadByte()
}

// object reads on from an opening brace. It returns an empty record when the object proves to be a wrapper.
func (s *splitter) object() (record, error) {
	scan := objectScan{record: record{raw: append(s.buf[:0], '{')}, depth: 1, last: '{', mayWrap: s.lists == 0 && !s.wrapped}
	defer func() { s.buf = scan.raw }()
	for {
		if _, err := s.in.Peek(1); errors.Is(err, io.EOF) {
			s.lists, scan.flaw = 0, ReasonCutShort
			return scan.record, nil
		} else if err != nil {
			return record{}, err
		}
		chunk, _ := s.in.Peek(s.in.Buffered())
		used, stop := scan.feed(chunk)
		_, _ = s.in.Discard(used)
		if stop == atEnd {
			return scan.record, nil
		}
		if stop == atConversations && s.holdsWholeChats() {
			s.lists, s.wrapped = 1, true
			return record{}, nil
		}
	}
}

var tellingKey = regexp.MustCompile(`[{,]\s*"(?:(mapping|chat_messages|chat|history|messages)|from|value|role)"\s*:`)

// holdsWholeChats tells a wrapper's "conversations" from ShareGPT's, whose items are single messages.
func (s *splitter) holdsWholeChats() bool {
	ahead, _ := s.in.Peek(bufferSize / 4)
	match := tellingKey.FindSubmatch(ahead)
	return match != nil && match[1] != nil
}
