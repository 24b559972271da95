package transcripts

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// patience is how many records in a row may be no chat before the rest of a file is given up.
const patience = 10_000

// records reads a JSON file. Each record is judged by its own keys, so a broken first one hides nothing.
func (r *reading) records(in *bufio.Reader) error {
	split := splitter{in: in}
	for strangers := 0; strangers < patience; {
		next, err := split.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		title, err := r.record(next)
		reason, skipped := errors.AsType[Reason](err)
		if skipped {
			r.skip(reason, title)
		} else if err != nil {
			return err
		}
		if strangers++; reason != ReasonNotAChat {
			strangers = 0
		}
	}
	return nil
}

// record deals with one record. If it fails with a Reason, title says which conversation was lost.
func (r *reading) record(next record) (title string, err error) {
	if next.endOfList {
		return "", r.flushLoose()
	} else if next.flaw != "" {
		r.loose.markGap(next.flaw)
		return "", next.flaw
	}
	raw, guessed := repaired(next.raw)
	read := r.wholeChatReader(next)
	if read == nil {
		r.loose.guessedEncoding = r.loose.guessedEncoding || guessed
		return "", r.partOfChat(next, raw)
	}
	c, err := read(raw)
	if err != nil {
		return c.Title, err
	}
	if guessed {
		c.warn(GuessedEncoding)
	}
	return "", r.emit(c)
}

// wholeChatReader tells the format of a record that holds a whole conversation. It is nil for any other record.
func (r *reading) wholeChatReader(next record) func(raw []byte) (Conversation, error) {
	mentions := func(key string) bool { return bytes.Contains(next.raw, []byte(`"`+key+`"`)) }
	switch {
	case next.has("mapping") && (next.has("inserted_at") || mentions("fragments") && !mentions("author")):
		return r.deepSeek
	case next.has("mapping"):
		return r.chatGPT
	case next.has("chat_messages"):
		return r.claude
	case next.has("messagesTree"), next.has("messages") && mentions("isCreatedByUser"):
		return r.libreChat
	case next.has("chat"), next.has("history") && !next.has("conversations"):
		return r.openWebUI
	case next.has("header", "title"):
		return nil
	case next.has("messages"), next.has("conversations"), next.has("items"):
		return listedMessages
	}
	return nil
}

func (r *reading) partOfChat(next record, raw []byte) (err error) {
	switch {
	case next.has("header", "title"):
		return r.activityRecord(raw)
	case next.has("mes"):
		err = r.tavernMessage(raw)
	case next.has("chat_metadata"), next.has("user_name", "character_name"):
		return r.tavernHeader(raw)
	case next.has("role"), next.has("from", "value"):
		err = r.loose.add(raw)
	case next.has("conversations_memory"), next.has("project_memories"), next.has("memory_files"):
		return r.claudeMemory(raw)
	default:
		err = unrecognised(raw)
	}
	if err != nil {
		r.loose.markGap(err)
	}
	return err
}

// unrecognised picks out Claude's manifest, which lists the zips of an export and holds no chats itself.
func unrecognised(raw []byte) Reason {
	if !json.Valid(raw) {
		return ReasonDamaged
	}
	if bytes.Contains(raw, []byte("conversations")) && bytes.Contains(raw, []byte(".zip")) {
		return ReasonManifest
	}
	return ReasonNotAChat
}

// decode treats a field of the wrong type as absent: no vendor publishes a schema, and all of them change theirs.
func decode[T any](raw []byte) (T, error) {
	var value T
	err := json.Unmarshal(raw, &value)
	if _, mismatch := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !mismatch {
		return value, ReasonDamaged
	}
	return value, nil
}

// textOr is a field that holds either a string or something richer.
type textOr[T any] struct {
	text string
	rich T
	// known is set where the field is there, and is one of those or null.
	known bool
}

func (v *textOr[T]) UnmarshalJSON(raw []byte) (err error) {
	if bytes.HasPrefix(raw, []byte(`"`)) {
		v.text, err = decode[string](raw)
		v.known = true
		return err
	}
	err = json.Unmarshal(raw, &v.rich)
	mismatch, _ := errors.AsType[*json.UnmarshalTypeError](err)
	if v.known = mismatch == nil || mismatch.Field != ""; mismatch != nil {
		return nil //nolint:nilerr // A value of another shape is marked at its place, and the rest is still read.
	}
	return err
}
