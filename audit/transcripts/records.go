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
		return "", next.flaw
	}
	raw, guessed := repaired(next.raw)
	var c Conversation
	switch {
	case next.has("mapping"):
		c, err = r.chatGPT(raw)
	case next.has("chat_messages"):
		c, err = r.claude(raw)
	case next.has("chat"), next.has("history") && !next.has("conversations"):
		c, err = r.openWebUI(raw)
	case next.has("header", "title"):
		return "", r.activityRecord(raw)
	case next.has("messages"), next.has("conversations"), next.has("items"):
		c, err = listedMessages(raw)
	case next.has("role"), next.has("from", "value"):
		return "", r.loose.add(raw)
	case next.has("conversations_memory"), next.has("project_memories"), next.has("memory_files"):
		return "", r.claudeMemory(raw)
	default:
		return "", unrecognised(raw)
	}
	if err != nil {
		return c.Title, err
	}
	if guessed {
		c.Warnings = append(c.Warnings, GuessedEncoding)
	}
	return "", r.emit(c)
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
}

func (v *textOr[T]) UnmarshalJSON(raw []byte) (err error) {
	if bytes.HasPrefix(raw, []byte(`"`)) {
		v.text, err = decode[string](raw)
	} else {
		v.rich, err = decode[T](raw)
	}
	return err
}
