package transcripts

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// activityCell is the parts of one record on Google's My Activity page.
type activityCell struct {
	header, body strings.Builder
	link         string
	// into is the part being read, and depth how many divs are open inside it.
	into     *strings.Builder
	depth    int
	seenBody bool
	tooLarge bool
}

// activityPage reads the HTML form of My Activity, token by token.
func (r *reading) activityPage(in io.Reader) error {
	tokens := html.NewTokenizer(in)
	tokens.SetMaxBuf(maxRecordBytes)
	var cell *activityCell
	for tokens.Next() != html.ErrorToken {
		raw := string(tokens.Raw()) // Token unescapes in place.
		token := tokens.Token()
		if hasClass(token, "outer-cell") {
			if err := r.closeCell(cell); err != nil {
				return err
			}
			cell = &activityCell{}
		} else if cell != nil {
			cell.take(token, raw)
		}
	}
	switch err := tokens.Err(); {
	case errors.Is(err, html.ErrBufferExceeded) && cell != nil:
		return ReasonTooLarge
	case !errors.Is(err, io.EOF) && !errors.Is(err, html.ErrBufferExceeded):
		return err
	case cell == nil:
		return ReasonWebPage
	case cell.into != nil:
		return ReasonCutShort
	}
	return r.closeCell(cell)
}

func (c *activityCell) take(token html.Token, raw string) {
	if c.into == nil {
		switch {
		case hasClass(token, "header-cell"):
			c.into = &c.header
		case hasClass(token, "content-cell") && !c.seenBody:
			c.into, c.seenBody = &c.body, true
		default:
			c.link = cmp.Or(c.link, conversationID(raw))
		}
		return
	}
	if token.Data == "div" && token.Type == html.StartTagToken {
		c.depth++
	} else if token.Data == "div" && token.Type == html.EndTagToken {
		if c.depth == 0 {
			c.into = nil
			return
		}
		c.depth--
	}
	if c.tooLarge = c.tooLarge || c.into.Len()+len(raw) > maxRecordBytes/2; !c.tooLarge {
		c.into.WriteString(raw)
	}
}

func (r *reading) closeCell(cell *activityCell) error {
	if cell == nil {
		return nil
	}
	var err error = ReasonTooLarge
	if !cell.tooLarge {
		err = r.logExchange(cell.exchange())
	}
	if reason, skipped := errors.AsType[Reason](err); skipped {
		r.skip(reason, "")
		return nil
	}
	return err
}

var (
	lineBreak      = regexp.MustCompile(`(?i)<br\s*/?>`)
	blockStart     = regexp.MustCompile(`(?i)<(?:p|h\d|ul|ol|pre|table|div|blockquote)[\s>]`)
	attachmentLine = regexp.MustCompile(`(?i)^(?:\s|-|&nbsp;|\x{A0})*<a\s[^>]*>([^<]*)</a>\s*$`)
	attachedNotice = regexp.MustCompile(`^Attached \d+ files?\.$`)
)

// exchange finds the line with the time, which has the prompt before it and the answer after it.
// A prompt can quote such a line, so it is the last one before the answer's first paragraph.
func (c *activityCell) exchange() exchange {
	e := exchange{product: htmlText(c.header.String()), link: c.link}
	repairedBody, _ := repaired([]byte(c.body.String()))
	body, rest := string(repairedBody), ""
	if start := blockStart.FindStringIndex(body); start != nil {
		body, rest = body[:start[0]], body[start[0]:]
	}
	lines := lineBreak.Split(body, maxRecordValues)
	for i, markup := range slices.Backward(lines) {
		if text := line(html.UnescapeString(markup), titleLength); i > 0 && activityTime.MatchString(text) {
			e.time = parseActivityTime(text)
			lines, rest = lines[:i], strings.Join(lines[i+1:], "<br>")+rest
			break
		}
	}
	var prompt []string
	for i, markup := range lines {
		if match := attachmentLine.FindStringSubmatch(markup); match != nil && i > 0 {
			e.files = appendName(e.files, html.UnescapeString(match[1]))
		} else if !attachedNotice.MatchString(strings.TrimSpace(markup)) {
			prompt = append(prompt, inlineText(markup))
		}
	}
	e.title, e.answer, e.marks = strings.TrimSpace(strings.Join(prompt, "\n")), htmlText(rest), htmlOmissions(rest)
	e.lead = leadToSpace.FindString(e.title)
	return e
}

func hasClass(token html.Token, class string) bool {
	return token.Type == html.StartTagToken && slices.ContainsFunc(token.Attr, func(attribute html.Attribute) bool {
		return attribute.Key == "class" && slices.Contains(strings.Fields(attribute.Val), class)
	})
}
