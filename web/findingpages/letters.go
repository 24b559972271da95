package findingpages

import (
	"context"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"auditorium/federation/letters"
	"auditorium/governance/findings"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// MountLetters adds the pages on which letters are written, and those of their readers.
func MountLetters(router *page.Router, e *echo.Echo, p Pages) {
	router.Form(models.LettersPath(":id"), p.letters, p.writeLetter)
	router.Post("/letters/:id/sent", changeLetter(p.Letters.MarkSent, "letter.sent.done"))
	router.Post("/letters/:id/remind", changeLetter(p.Letters.Remind, "letter.remind.done"))
	router.Post("/letters/:id/end", changeLetter(p.Letters.EndLink, "letter.end.done"))

	router.Form(models.ReplyPath(":secret"), p.openLetter, p.reply)
	router.Post(models.ReplyPath(":secret")+"/responses/:id/withdraw", p.withdrawReply)
	router.Form(models.StopMailPath(":secret"), func(r *page.Request) error { return r.Render(stopMailPage(r.Param("secret"))) }, p.stopMail)
	// A mail program has no cookie, and the secret is proof enough.
	e.POST(models.UnsubscribeReaderPath(":secret"), func(c echo.Context) error {
		if err := p.Letters.StopMail(c.Request().Context(), c.Param("secret")); err != nil {
			return models.IfNotFound(err, echo.ErrNotFound)
		}
		return c.NoContent(http.StatusNoContent)
	})
	router.Get(models.UnsubscribeReaderPath(":secret"), func(r *page.Request) error { return r.Render(stopMailPage(r.Param("secret"))) })
}

func (p Pages) letters(r *page.Request) error {
	written, err := p.Letters.List(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	finding, err := p.Findings.Outline(r.Context(), r.ID())
	if err != nil {
		return err
	}
	return r.Render(lettersPage(finding, written))
}

func (p Pages) writeLetter(r *page.Request) error {
	letter, err := p.Letters.Write(r.Context(), r.Actor, r.ID(), letters.Recipient{Developer: r.Form("developer"), Address: r.Form("address")})
	if err != nil {
		return err
	}
	if letter.State == models.LetterMailed {
		return r.Done(models.LettersPath(r.ID()), "letter.mailed.done")
	}
	// A redirect would have to keep the secret somewhere.
	return r.Render(deliverPage(letter))
}

func changeLetter(change func(context.Context, models.Actor, models.ID) (letters.Letter, error), done models.Key) page.Handler {
	return func(r *page.Request) error {
		letter, err := change(r.Context(), r.Actor, r.ID())
		if err != nil {
			return err
		}
		return r.Done(models.LettersPath(letter.Finding), done)
	}
}

func (p Pages) openLetter(r *page.Request) error {
	opened, err := p.Letters.Open(r.Context(), r.Param("secret"))
	if err != nil {
		return err
	}
	return r.Render(replyPage(opened, r.Param("secret")))
}

func (p Pages) reply(r *page.Request) error {
	if _, err := p.Letters.Reply(r.Context(), r.Param("secret"), readStatement(r)); err != nil {
		return err
	}
	return r.Done(models.ReplyPath(r.Param("secret")), "response.done")
}

func (p Pages) withdrawReply(r *page.Request) error {
	if err := p.Letters.WithdrawReply(r.Context(), r.Param("secret"), r.ID()); err != nil {
		return err
	}
	return r.Done(models.ReplyPath(r.Param("secret")), "response.withdraw.done")
}

func (p Pages) stopMail(r *page.Request) error {
	if err := p.Letters.StopMail(r.Context(), r.Param("secret")); err != nil {
		return err
	}
	return r.Done("/", "letter.stop.done")
}

// nextDeveloper is the first of the finding's developers who has had no letter.
func nextDeveloper(f findings.Finding) string {
	for _, system := range f.Systems {
		if system.Developer != "" && !slices.ContainsFunc(f.Letters, func(l findings.Letter) bool { return l.Concerns(system) }) {
			return system.Developer
		}
	}
	return ""
}

// letterClock says how long a letter went, or has gone, unanswered.
func letterClock(ctx context.Context, l findings.Letter) models.Message {
	clock := models.Msg("letter.clock.waiting")
	if l.AnsweredAt != nil {
		clock = models.Msg("letter.clock.answered")
	}
	return clock.Phrase("duration", ui.DurationMessage(l.Waited(ui.Current(ctx).Now)))
}

func letterPath(l letters.Letter, action string) string {
	return "/letters/" + string(l.ID) + "/" + action
}
