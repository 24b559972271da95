package letters_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/federation/letters"
	"auditorium/governance/findings"
	"auditorium/governance/responses"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

const week = 7 * 24 * time.Hour

func TestALetterIsMailedAndAnswered(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, ctx := start(t, dialect), t.Context()
		s.community.Amend(`{"about": {"contact": "hello@commons.example"}}`)
		letter, secret := s.write("safety@openai.example")
		mailed := s.smtp.Next(t)
		assert.Equal(t, models.LetterMailed, letter.State)
		assert.Equal(t, letter.Text, strings.ReplaceAll(mailed.Body, "\r\n", "\n"))
		assert.Equal(t, "<hello@commons.example>", mailed.Header.Get("Reply-To"))
		for _, text := range []string{"Contact: hello@commons.example", "It guesses a diet", "Found in: ChatGPT", "No dissent.", s.public().URL, letter.ReplyURL} {
			assert.Contains(t, mailed.Body, text)
		}
		assert.NotContains(t, mailed.Body, "mine", "a letter holds no member's words")
		assert.Empty(t, s.community.TablesHolding(secret))
		assert.NotContains(t, JSON(t, s.public()), "openai.example")

		s.community.Advance(48 * time.Hour)
		reply := Must(s.Reply(ctx, secret, fixed))(t)
		assert.True(t, reply.Held)
		assert.Equal(t, reply.ID, Must(s.Reply(ctx, secret, fixed))(t).ID, "a second tap adds nothing")
		assert.Nil(t, s.public().Letters[0].AnsweredAt, "an answer that waits does not stop the clock")

		require.NoError(t, s.Responses.Rule(ctx, s.ada, reply.ID, responses.Ruling{Admit: true}))
		finding := s.public()
		assert.Equal(t, 48*time.Hour, finding.Letters[0].Waited(s.DB.Now().Add(week)).Round(time.Hour))
		assert.Equal(t, "OpenAI", finding.Responses[0].LetterTo)
		assert.False(t, finding.Responses[0].Verified)

		_, other := s.write("")
		Refused(t, s.WithdrawReply(ctx, other, reply.ID), models.KindNotFound)
		require.NoError(t, s.WithdrawReply(ctx, secret, reply.ID))
		assert.Equal(t, findings.Unanswered, s.public().Status)
		assert.Nil(t, s.public().Letters[0].AnsweredAt)
	})
}

func TestALetterIsInTheLanguageOfTheFindings(t *testing.T) {
	s := start(t, database.SQLite)
	s.community.Amend(`{"about": {"language": "es"}}`)
	letter, _ := s.write("")
	assert.Contains(t, letter.Text, "Somos Test Commons.")
}

func TestAFailedMailIsNotSent(t *testing.T) {
	s := start(t, database.SQLite)
	s.smtp.Refusing.Store(true)
	failed, _ := s.write("safety@openai.example")
	assert.Equal(t, models.LetterFailed, failed.State)
	assert.Contains(t, failed.Problem, "550")
	assert.Empty(t, s.public().Letters)

	s.smtp.Refusing.Store(false)
	s.write("safety@openai.example")
	assert.Len(t, s.public().Letters, 1)
	assert.Len(t, Must(s.List(t.Context(), s.ada, s.finding))(t).Items, 1, "it takes the place of the one that failed")
	Refused(t, Err(s.try("Safety@OpenAI.example")), models.KindConflict, "already had a letter")
}

func TestAMailThatWasInterruptedIsNotSent(t *testing.T) {
	s := start(t, database.SQLite)
	letter, _ := s.write("")
	s.community.Write(func(tx *database.Tx) error {
		return tx.Model(&models.Letter{ID: letter.ID}).Update("state", models.LetterSending).Error
	})
	Refused(t, Err(s.MarkSent(t.Context(), s.ada, letter.ID)), models.KindConflict)
	s.community.Advance(time.Hour)
	assert.Equal(t, models.LetterFailed, Must(s.List(t.Context(), s.ada, s.finding))(t).Items[0].State)
	assert.Empty(t, s.public().Letters)
}

func TestWithoutMailALetterIsDeliveredByHand(t *testing.T) {
	s, ctx := start(t, database.SQLite), t.Context()
	s.Mail.Sender = nil
	letter, _ := s.write("safety@openai.example")
	assert.Equal(t, models.LetterDraft, letter.State)
	assert.Empty(t, s.public().Letters)

	first := Must(s.MarkSent(ctx, s.ada, letter.ID))(t)
	s.community.Advance(time.Hour)
	assert.True(t, first.SentAt.Equal(*Must(s.MarkSent(ctx, s.ada, letter.ID))(t).SentAt), "the clock starts once")
	assert.False(t, s.public().Letters[0].Mailed)

	discarded, _ := s.write("")
	Must(s.EndLink(ctx, s.ada, discarded.ID))(t)
	Refused(t, Err(s.MarkSent(ctx, s.ada, discarded.ID)), models.KindConflict)
	assert.Len(t, Must(s.List(ctx, s.ada, s.finding))(t).Items, 1)

	_, secret := s.write("")
	Must(s.Reply(ctx, secret, fixed))(t)
	assert.Len(t, s.public().Letters, 2, "an answer shows that it arrived")
}

func TestTheCharterSaysWhoWrites(t *testing.T) {
	s, ctx := start(t, database.SQLite), t.Context()
	letter, _ := s.write("")
	bea, to := s.community.Member("bea").Actor(), letters.Recipient{Developer: "OpenAI"}
	for _, err := range []error{
		Err(s.Write(ctx, bea, s.finding, to)), Err(s.List(ctx, bea, s.finding)),
		Err(s.MarkSent(ctx, bea, letter.ID)), Err(s.Remind(ctx, bea, letter.ID)), Err(s.EndLink(ctx, bea, letter.ID)),
	} {
		Refused(t, err, models.KindForbidden, "send letters")
	}
	Refused(t, Err(s.Write(ctx, Visitor, s.finding, to)), models.KindUnauthenticated)
	s.community.Amend(`{"permissions": {"write_letters": {"roles": ["member"]}}}`)
	Must(s.Write(ctx, bea, s.finding, to))(t)
}

func TestBadRecipientsAreRefused(t *testing.T) {
	s := start(t, database.SQLite)
	for _, address := range []string{"openai.example", "a@b.example\r\nBcc: c@d.example", "a@b.example, c@d.example", "A <a@b.example>", "a@b.example/c"} {
		Refused(t, Err(s.try(address)), models.KindInvalid, "address:")
	}
	for _, developer := range []string{" ", "safety@openai.example", strings.Repeat("x", 201)} {
		Refused(t, Err(s.Write(t.Context(), s.ada, s.finding, letters.Recipient{Developer: developer})), models.KindInvalid, "developer:")
	}
	assert.Empty(t, s.smtp.Inbox)
}

func TestOneReminder(t *testing.T) {
	s, ctx := start(t, database.SQLite), t.Context()
	letter, first := s.write("safety@openai.example")
	s.smtp.Next(t)
	Refused(t, Err(s.Remind(ctx, s.ada, letter.ID)), models.KindConflict, "7 days")
	s.community.Advance(week)

	s.smtp.Refusing.Store(true)
	Refused(t, Err(s.Remind(ctx, s.ada, letter.ID)), models.KindUnavailable, "550")
	assert.Nil(t, s.public().Letters[0].RemindedAt)
	s.smtp.Refusing.Store(false)
	Must(s.Remind(ctx, s.ada, letter.ID))(t)
	assert.NotNil(t, s.public().Letters[0].RemindedAt)
	Refused(t, Err(s.Remind(ctx, s.ada, letter.ID)), models.KindConflict, "one reminder")

	second := regexp.MustCompile(`/reply/(\w+)`).FindStringSubmatch(s.smtp.Next(t).Body)[1]
	assert.Empty(t, s.community.TablesHolding(first, second))
	Must(s.Open(ctx, first))(t)
	Must(s.Open(ctx, second))(t)
	Must(s.EndLink(ctx, s.ada, letter.ID))(t)
	for _, secret := range []string{first, second, ""} {
		Refused(t, Err(s.Reply(ctx, secret, fixed)), models.KindNotFound, "does not work")
	}
	assert.Len(t, s.public().Letters, 1, "that they were told stays")
}

func TestAReaderCanRefuseMail(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		s, ctx := start(t, dialect), t.Context()
		letter, secret := s.write("Safety@openai.example")
		require.NoError(t, s.StopMail(ctx, secret))
		s.community.Advance(week)
		Refused(t, Err(s.Remind(ctx, s.ada, letter.ID)), models.KindConflict, "no more mail")
		Must(s.Reply(ctx, secret, fixed))(t)

		Must(s.EndLink(ctx, s.ada, letter.ID))(t)
		require.NoError(t, s.StopMail(ctx, secret), "refusing outlasts the link")
		s.finding = s.publish()
		Refused(t, Err(s.try("safety@OPENAI.example")), models.KindConflict, "no more mail")
		s.write("press@openai.example")
		s.write("")
	})
}

func TestMailObeysBlocksAndWithdrawal(t *testing.T) {
	for name, stop := range map[string]func(s scene, tx *database.Tx) error{
		"blocked": func(_ scene, tx *database.Tx) error {
			return tx.Create(&models.PeerRule{Domain: "openai.example", Policy: models.PeerBlocked}).Error
		},
		"withdrawn": func(s scene, tx *database.Tx) error {
			return s.Findings.Withdraw(tx, Must(findings.Find(tx, s.finding))(s.t))
		},
		"hidden": func(s scene, tx *database.Tx) error {
			return tx.Model(&models.Finding{ID: s.finding}).Update("moderation", models.ModerationHidden).Error
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, database.SQLite)
			letter, secret := s.write("safety@mail.openai.example")
			s.smtp.Next(t)
			s.community.Advance(week)
			s.community.Write(func(tx *database.Tx) error { return stop(s, tx) })
			require.Error(t, Err(s.try("press@openai.example")))
			require.Error(t, Err(s.Remind(t.Context(), s.ada, letter.ID)))
			Refused(t, Err(s.Open(t.Context(), secret)), models.KindNotFound)
			Refused(t, Err(s.Reply(t.Context(), secret, fixed)), models.KindNotFound)
			assert.Empty(t, s.smtp.Inbox)
		})
	}
}

func TestCaps(t *testing.T) {
	s := start(t, database.SQLite)
	s.smtp.Refusing.Store(true)
	for range 5 {
		s.write("safety@openai.example")
	}
	Refused(t, Err(s.try("safety@openai.example")), models.KindRateLimited, "5 letters a day")
	for i := range 15 {
		s.write(fmt.Sprintf("team%d@openai.example", i))
	}
	Refused(t, Err(s.try("")), models.KindRateLimited, "20 letters a day")
	s.community.Advance(25 * time.Hour)
	for range 10 {
		s.write("")
	}
	Refused(t, Err(s.try("")), models.KindConflict, "30 letters")
}
