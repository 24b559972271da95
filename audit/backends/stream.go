package backends

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"iter"
	"net/http"

	"auditorium/models"
)

const maxEventLine = 4 << 20

// delta is what one event of a stream adds to a reply, in any service's dialect.
type delta struct {
	text, reasoning, model string
	calls                  []toolCallPiece
	usage                  Usage
	// outcome is set by the event that says why the reply ended.
	outcome models.Outcome
	warning models.Warning
	refusal bool
	// problem ends the stream, after the rest of the event has been added.
	problem *problem
	last    bool
}

// stream posts a request and gathers the streamed reply. A stream that ends without saying why is a failure.
func (s service) stream(ctx context.Context, path string, body any, read func(event []byte) (delta, error), reply *growingReply) (Reply, error) {
	err := s.follow(ctx, path, body, read, reply)
	err = cmp.Or(err, reply.write(reply.tags.flush()))
	if reason, refused := refusedWith(err); refused {
		reply.Outcome, err = models.OutcomeRefused, nil
		if reply.text.characters == 0 && reason != "" {
			reply.warn(models.WarnServiceRefused)
			err = reply.write("", reason)
		}
	}
	return reply.finish(err), err
}

func (s service) follow(ctx context.Context, path string, body any, read func([]byte) (delta, error), reply *growingReply) error {
	response, err := s.send(ctx, http.MethodPost, path, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	ending := io.ErrUnexpectedEOF
	for event, err := range events(response.Body) {
		if err != nil {
			ending = err
			break
		}
		next, err := read(event)
		if err != nil {
			return s.lost(ctx, CauseBroken, err)
		}
		if err := reply.add(next); err != nil {
			return err
		}
		if next.problem != nil {
			return s.failure(*next.problem, 0)
		}
		if next.last || reply.full() {
			break
		}
	}
	if reply.Outcome == "" {
		return s.lost(ctx, CauseInterrupted, ending)
	}
	return nil
}

// events yields the data of each server-sent event. As the standard says, one that the stream ends within is dropped.
func events(body io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		lines := bufio.NewScanner(body)
		lines.Buffer(nil, maxEventLine)
		var data []byte
		for lines.Scan() {
			if field, ok := bytes.CutPrefix(lines.Bytes(), []byte("data:")); ok {
				data = append(append(data, field...), '\n')
			} else if len(lines.Bytes()) == 0 {
				if event := bytes.TrimSpace(data); len(event) > 0 && !yield(event, nil) {
					return
				}
				data = nil
			}
		}
		if err := lines.Err(); err != nil {
			yield(nil, err)
		}
	}
}
