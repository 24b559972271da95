package backends

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"iter"
	"net/http"
	"strings"
	"unicode/utf8"

	"auditorium/models"
)

const maxEventLine = 4 << 20

// delta is what one event of a stream adds to a reply, in any service's dialect.
type delta struct {
	text, model string
	usage       Usage
	// outcome is set by the event that says why the reply ended.
	outcome models.Outcome
	refusal bool
	problem *problem
	last    bool
}

// stream posts a request and gathers the streamed reply. A stream that ends without saying why is a failure.
func (s service) stream(
	ctx context.Context, path string, body any, read func(event []byte) (delta, error), reply *growingReply,
) (Reply, error) {
	ctx, cancel := s.withTimeLimit(ctx)
	defer cancel()
	err := s.follow(ctx, path, body, read, reply)
	if reason, refused := refusedWith(err); refused {
		reply.Outcome, err = models.OutcomeRefused, nil
		if reply.characters == 0 {
			err = reply.add(delta{text: reason})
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
		if next.problem != nil {
			return s.failure(*next.problem, 0)
		}
		if err := reply.add(next); err != nil {
			return err
		}
		if next.last || reply.characters == models.MaxTurn {
			break
		}
	}
	if reply.Outcome == "" {
		return s.lost(ctx, CauseInterrupted, ending)
	}
	return nil
}

// growingReply is a Reply whose text is still arriving.
type growingReply struct {
	Reply
	onText     func(string) error
	text       strings.Builder
	characters int
	refusal    bool
}

func (r *growingReply) add(d delta) error {
	r.Model = cmp.Or(storable(d.model, models.MaxTitle), r.Model)
	r.Usage = Usage{cmp.Or(d.usage.InputTokens, r.Usage.InputTokens), cmp.Or(d.usage.OutputTokens, r.Usage.OutputTokens)}
	r.Outcome, r.refusal = cmp.Or(d.outcome, r.Outcome), r.refusal || d.refusal

	piece := storable(d.text, models.MaxTurn-r.characters)
	r.text.WriteString(piece)
	if r.characters += utf8.RuneCountInString(piece); r.characters == models.MaxTurn {
		r.Outcome = models.OutcomeCutOff
	}
	if piece == "" || r.onText == nil {
		return nil
	}
	return r.onText(piece)
}

func (r *growingReply) finish(err error) Reply {
	r.Text = r.text.String()
	switch {
	case err != nil:
		r.Outcome = ""
	case r.refusal:
		r.Outcome = models.OutcomeRefused
	case r.Outcome == models.OutcomeComplete && strings.TrimSpace(r.Text) == "":
		r.Outcome = models.OutcomeEmpty
	}
	return r.Reply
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

// message is a turn as both chat protocols write it.
type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// messages leaves out blank turns, such as an earlier empty answer, which some services reject.
func messages(turns []models.Turn) []message {
	var sent []message
	for _, turn := range turns {
		if strings.TrimSpace(turn.Text) != "" {
			sent = append(sent, message{Role: string(turn.Role), Content: turn.Text})
		}
	}
	return sent
}

func (s service) tokenLimit(asked int) int {
	if asked > 0 {
		return min(asked, s.MaxTokens)
	}
	return s.MaxTokens
}
