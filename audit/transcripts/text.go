package transcripts

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	bufferSize    = 64 << 10
	byteOrderMark = "\uFEFF"
)

// decoded gives the text of r as UTF-8, without a byte-order mark.
func decoded(r io.Reader) *bufio.Reader {
	in := bufio.NewReaderSize(r, bufferSize)
	head, _ := in.Peek(4) // A read error comes back with the next read.
	if wide := wideEncoding(head); wide != nil {
		in = bufio.NewReaderSize(wide.NewDecoder().Reader(in), bufferSize)
	}
	for {
		if head, _ := in.Peek(len(byteOrderMark)); string(head) != byteOrderMark {
			return in
		}
		_, _ = in.Discard(len(byteOrderMark))
	}
}

// wideEncoding recognises UTF-16 and UTF-32 by their mark, or UTF-16 by the zero bytes of its first two characters.
func wideEncoding(head []byte) encoding.Encoding {
	if len(head) < 4 {
		return nil
	}
	switch {
	case string(head) == "\xFF\xFE\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case string(head) == "\x00\x00\xFE\xFF":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\xFF\xFE")), head[0] != 0 && head[1] == 0 && head[3] == 0:
		return utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\xFE\xFF")), head[0] == 0 && head[1] != 0 && head[2] == 0:
		return utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	}
	return nil
}

// repaired reads each byte that is not UTF-8 as Windows-1252, which is what an editor's "ANSI" most often means.
func repaired(raw []byte) (text []byte, guessed bool) {
	if utf8.Valid(raw) {
		return raw, false
	}
	text = make([]byte, 0, len(raw))
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(raw[0])
		}
		text, raw = utf8.AppendRune(text, r), raw[size:]
	}
	return text, true
}

// clean makes text storable, with line ends as "\n" and no space around it.
func clean(text string) string {
	text = strings.ReplaceAll(text, "\x00", "")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	return strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD"))
}

// line puts text on one line of at most limit characters.
func line(text string, limit int) string {
	var kept []rune
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == 0 || unicode.IsSpace(r) }) {
		if len(kept) > 0 {
			kept = append(kept, ' ')
		}
		for _, r := range word {
			if kept = append(kept, r); len(kept) > limit {
				return strings.TrimSpace(string(kept[:limit-1])) + "…"
			}
		}
	}
	return string(kept)
}

// paragraphs joins the texts that are not blank.
func paragraphs(texts []string) string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}
