package transcripts

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// reading is one pass over an export.
type reading struct {
	options     Options
	found       func(Conversation) error
	imageName   func(ref string) string
	summary     Summary
	current     file
	memoryBytes int
	// Gemini, SillyTavern and bare lists of messages spread one conversation over many records, which wait here.
	activity activityLog
	loose    looseMessages
}

// stopped carries an error from the caller's function, which must end the reading whatever it is.
type stopped struct{ error }

func (r *reading) file(f file, gauge *meter) error {
	r.current = f
	err := r.content(f, gauge)
	if stop, ok := errors.AsType[stopped](err); ok {
		return stop.error
	}
	if reason, ok := reasonFor(err); ok {
		r.skip(reason, "")
		return nil
	}
	return err
}

func (r *reading) content(f file, gauge *meter) error {
	source, err := f.open()
	if err != nil {
		return err
	}
	defer source.Close()
	gauge.in = source
	in := decoded(gauge)
	head, _ := in.Peek(bufferSize) // A read error comes back with the next read.
	if lead := len(leadIn.Find(head)); startsLikeJSON.Match(head[lead:]) {
		_, _ = in.Discard(lead)
		head = head[lead:]
	}
	untrimmed, head := head, bytes.TrimSpace(head)
	switch kind := http.DetectContentType(head); {
	case startsLikeJSON.Match(head), json.Valid(head):
		err = r.records(in)
	case strings.HasPrefix(kind, "text/html") && startsLikePage.Match(head):
		err = r.activityPage(in)
	case strings.HasPrefix(kind, "text/xml"):
		return ReasonNotAChat
	case strings.HasPrefix(kind, "text/"):
		return r.tableOrPaste(in, untrimmed)
	case strings.Contains(kind, "gzip"), strings.Contains(kind, "rar"), bytes.HasPrefix(head, []byte("7z\xBC\xAF")):
		return ReasonOtherArchive
	default:
		return ReasonNotText
	}
	// What was read before the file turned out to be damaged is still worth having.
	if _, damaged := reasonFor(err); err != nil && !damaged {
		return err
	}
	if err := r.flushLoose(); err != nil {
		return err
	}
	return cmp.Or(r.flushActivity(), err)
}

var (
	// leadIn is a code fence or comments that someone saved above the JSON.
	leadIn = regexp.MustCompile("^(?:\\s+|(?:```|//|#).*\\n)*")
	// Typed transcripts can open with a bracket too, as in "[10:32] Me: hello".
	startsLikeJSON = regexp.MustCompile(`^(?:\{|\[\s*(?:[\[\]{"]|(?:null|-?\d+)\s*,|$))`)
	startsLikePage = regexp.MustCompile(`(?i)^<(?:!doctype|!--|html|head|body|style|div)`)
)

func (r *reading) tableOrPaste(in *bufio.Reader, head []byte) error {
	var table io.Reader = in
	if !bytes.Contains(head, []byte("\n")) {
		head, table = bytes.ReplaceAll(head, []byte("\r"), []byte("\n")), returnsAsLineEnds{in}
	}
	if columns, found := copilotHeader(head); found {
		return r.copilot(table, columns)
	} else if isTable(head) {
		return ReasonNotAChat
	}
	return r.pasted(in)
}

func (r *reading) pasted(in *bufio.Reader) error {
	raw, err := io.ReadAll(io.LimitReader(in, maxPasteBytes+1))
	if err != nil {
		return err
	} else if len(raw) > maxPasteBytes {
		return ReasonTooLarge
	}
	text, guessed := repaired(raw)
	conversation := Paste(string(text))
	if guessed {
		conversation.Warnings = append(conversation.Warnings, GuessedEncoding)
	}
	return r.emit(conversation)
}

func (r *reading) emit(c Conversation) error {
	c.finish()
	if !c.hasContent() && c.UnknownParts > 0 {
		r.skip(ReasonNotAChat, c.Title)
		return nil
	} else if !c.hasContent() {
		r.skip(ReasonEmpty, c.Title)
		return nil
	}
	if c.Title == "" {
		c.Title = i18n.English().Print(models.Msg("transcript.untitled"))
	}
	r.summary.Conversations++
	if err := r.found(c); err != nil {
		return stopped{err}
	}
	return nil
}

func (r *reading) skip(reason Reason, title string) {
	if r.current.speculative && (reason == ReasonNotAChat || reason == ReasonWebPage || reason == ReasonNotText) {
		r.summary.sawUnknown = true
		return
	}
	r.summary.skip(Skip{Reason: reason, Title: line(title, models.MaxTitle), File: r.current.name})
}
