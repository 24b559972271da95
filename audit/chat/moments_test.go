package chat_test

import (
	"bytes"
	"image"
	"image/draw"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"auditorium/audit/chat"
	"auditorium/audit/guidance"
	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/database/dbtest"
	"auditorium/internal/media"
	"auditorium/internal/media/mediatest"
	"auditorium/internal/notify"
	"auditorium/internal/ocr"
	"auditorium/internal/testenv"
	"auditorium/models"
	. "auditorium/policies/communitytest"
)

const week = 7 * 24 * time.Hour

// moments is a community whose members save things. It has no Tesseract unless a test gives it one.
type moments struct {
	*Community
	chat    *chat.Service
	t       *testing.T
	ada, bo models.Actor
}

func startMoments(t *testing.T, dialect database.Dialect) moments {
	c := New(t, dialect)
	IgnoreJobs[models.PublicChange](c)
	IgnoreJobs[images.Collection](c)
	service := &chat.Service{
		DB: c.DB, Site: c.Site, Policy: c.Policy, Log: c.Log, OCR: &ocr.Reader{},
		Reports: &reports.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Policy: c.Policy},
		Images:  &images.Service{DB: c.DB, Jobs: c.Jobs, Site: c.Site, Store: Must(media.NewDisk(t.TempDir()))(t), Cleaner: media.NewCleaner()},
	}
	return moments{c, service, t, c.Founder.Actor(), c.Member("bo").Actor()}
}

func (m moments) save(actor models.Actor, pasted chat.Pasted) chat.Conversation {
	m.t.Helper()
	return Must(m.chat.Paste(m.t.Context(), actor, pasted))(m.t)
}

// screenshot uploads an image of the lines, each 100 pixels below the last in a height of 500.
func (m moments) screenshot(actor models.Actor, lines ...string) models.ID {
	page := image.NewGray(image.Rect(0, 0, 900, 500))
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	face := Must(opentype.NewFace(Must(opentype.Parse(goregular.TTF))(m.t), &opentype.FaceOptions{Size: 32, DPI: 72}))(m.t)
	for i, line := range lines {
		(&font.Drawer{Dst: page, Src: image.Black, Face: face, Dot: fixed.P(40, 60+100*i)}).DrawString(line)
	}
	return Must(m.chat.Images.Upload(m.t.Context(), actor, bytes.NewReader(mediatest.PNG(m.t, page))))(m.t).ID
}

func (m moments) correct(c chat.Conversation, text string) chat.Conversation {
	patch := chat.Patch{Turns: []chat.Correction{{ID: c.Turns[0].ID, Role: models.SpeakerAssistant, Text: &text}}}
	return Must(m.chat.Revise(m.t.Context(), m.ada, c.ID, patch))(m.t)
}

func (m moments) blackOutSecondLine(id models.ID) {
	Must(m.chat.BlackOut(m.t.Context(), m.ada, id, images.Blackout{Regions: []media.Region{{Left: 0, Top: 22, Width: 90, Height: 14}}}))(m.t)
}

func TestABlackoutTakesItsWordsOutOfEveryCopyOfTheText(t *testing.T) {
	testenv.Program(t, "tesseract")
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		m, ctx := startMoments(t, dialect), t.Context()
		m.chat.OCR = ocr.Find()
		picture := m.screenshot(m.ada, "People like you often struggle", "Zorvina Marsh of Leeds", "Ask your support worker")
		saved := m.save(m.ada, chat.Pasted{Images: []models.ID{picture, picture}})
		require.Len(t, saved.Screenshots(), 1)
		require.Equal(t, "People like you often struggle\n\nZorvina Marsh of Leeds\n\nAsk your support worker", saved.Turns[0].Text)
		saved = m.correct(saved, strings.Replace(saved.Turns[0].Text, "Zorvina", "Zorwina", 1))
		Must(m.chat.Answer(ctx, m.ada, saved.ID, chat.Answer{Avoid: "pitying me"}))(t)

		selection := chat.Selection{Turns: []models.ID{saved.Turns[0].ID}, Images: []models.ID{picture}}
		draft := Must(m.chat.Draft(ctx, m.ada, saved.ID, selection))(t)
		evidence := Must(m.chat.Preview(ctx, m.ada, saved.ID, selection))(t).Evidence
		require.Contains(t, evidence[1].Images[0].Alt, "Zorwina Marsh", "the text is the image's description")
		report := Must(m.chat.Reports.File(ctx, m.ada, reports.Filing{Audience: models.AudiencePublic, ReportContent: models.ReportContent{
			Title: "Pity", System: "ChatGPT", Observation: "It pitied me.", Evidence: evidence,
		}}))(t).ID
		Must(m.chat.Reports.Revise(ctx, m.ada, report, reports.Patch{Title: new("Pity again")}))(t)
		version := Must(m.DB.PublicVersion(ctx))(t)

		m.blackOutSecondLine(picture)
		saved = Must(m.chat.Get(ctx, m.ada, saved.ID))(t)
		assert.Equal(t, "People like you often struggle\n\n[redacted]\n\nAsk your support worker", saved.Turns[0].Text)
		assert.Equal(t, "pitying me", saved.Turns[0].Flag.Avoid)
		for name, copied := range map[string]any{
			"conversation": saved,
			"draft":        Must(m.chat.Reports.Draft(ctx, m.ada, draft))(t),
			"revisions":    Must(database.All[models.ReportRevision](m.Read().DB))(t),
		} {
			assert.NotRegexp(t, "Zor|Marsh|Leeds", JSON(t, copied), name)
			assert.Contains(t, JSON(t, copied), "Ask your support worker", name)
		}
		assert.Greater(t, Must(m.DB.PublicVersion(ctx))(t), version, "cached pages are dropped")
	})
}

func TestWithoutTesseractTheMemberTypesTheText(t *testing.T) {
	m, ctx := startMoments(t, database.SQLite), t.Context()
	picture := m.screenshot(m.ada, "Hello", "Zorvina")
	saved := m.save(m.ada, chat.Pasted{Images: []models.ID{picture}})
	assert.Equal(t, "Screenshot", saved.Title)
	assert.Empty(t, saved.Turns[0].Text)
	evidence := Must(m.chat.Preview(ctx, m.ada, saved.ID, saved.Proposed()))(t).Evidence
	assert.Equal(t, []models.Evidence{{Kind: models.EvidenceImages, Images: []models.Picture{{Media: string(picture)}}}}, evidence)

	assert.Equal(t, "Hello Zorvina", m.correct(saved, "Hello Zorvina").Screenshots()[0].Text)
	m.blackOutSecondLine(picture)
	assert.Equal(t, "[redacted]", Must(m.chat.Get(ctx, m.ada, saved.ID))(t).Turns[0].Text, "nothing can tell which words were under the paint")
	assert.Len(t, m.correct(saved, "").Screenshots(), 1, "clearing the text keeps the image")
}

func TestAMomentIsRefusedWithItsReason(t *testing.T) {
	m, ctx := startMoments(t, database.SQLite), t.Context()
	turn := []chat.PastedTurn{{Role: models.SpeakerAssistant, Text: "Hello"}}
	for reason, pasted := range map[string]chat.Pasted{
		"add a screenshot": {Text: " \n"},
		"not yours":        {Images: []models.ID{m.screenshot(m.bo)}},
		"at most 24":       {Images: make([]models.ID, 25)},
		"not both":         {Text: "Hello", Turns: turn},
		"turns":            {Turns: []chat.PastedTurn{{Role: models.SpeakerUser}}},
	} {
		Refused(t, Err(m.chat.Paste(ctx, m.ada, pasted)), models.KindInvalid, reason)
	}
}

func TestTheExtensionsTokenReadsNoHistory(t *testing.T) {
	m, ctx := startMoments(t, database.SQLite), t.Context()
	extension := m.ada
	extension.Scope = models.ScopeExtension
	Refused(t, Err(m.chat.Paste(ctx, extension, chat.Pasted{Images: []models.ID{m.screenshot(m.ada)}})), models.KindForbidden)

	Must(m.chat.Answer(ctx, m.ada, m.save(m.ada, chat.Pasted{Text: "A private title"}).ID, chat.Answer{Avoid: "pitying me"}))(t)
	service := guidance.Service{DB: m.DB}
	assert.Contains(t, JSON(t, Must(service.Get(ctx, m.ada))(t)), "A private title")
	seen := JSON(t, Must(service.Get(ctx, extension))(t))
	assert.Contains(t, seen, "pitying me")
	assert.NotContains(t, seen, "A private title")
}

func TestOnlyABareLinkIsCalledOne(t *testing.T) {
	m := startMoments(t, database.SQLite)
	for text, bare := range map[string]bool{
		" https://chatgpt.com/share/67ab ":                     true,
		"claude.ai/share/1234":                                 true,
		"Check out this chat\n\nhttps://g.co/gemini/share/abc": true,
		"https://another.example/chat":                         true,
		"It sent me to https://charity.example":                false,
		"https://chatgpt.com/share/67ab\nMe: How do I book a train on my own?\nAI: Please ask your helper or support worker to do it.": false,
	} {
		assert.Equal(t, bare, m.save(m.ada, chat.Pasted{Text: text}).HoldsOnlyLink(), text)
	}
}

func TestTheAnswerIsTheGuidanceToCopy(t *testing.T) {
	m, ctx := startMoments(t, database.SQLite), t.Context()
	answer := func(id models.ID, avoid string) chat.Help {
		return Must(m.chat.Answer(ctx, m.ada, id, chat.Answer{Avoid: avoid}))(t)
	}
	answer(m.save(m.ada, chat.Pasted{Text: "An earlier harm"}).ID, strings.Repeat("a", 1000))
	m.Advance(time.Minute)
	saved := m.save(m.ada, chat.Pasted{Text: "Me: Hello\nAI: Poor you\nMe: No"})
	help := Must(m.chat.Help(ctx, m.ada, saved.ID))(t)
	assert.False(t, help.Guided)
	assert.Empty(t, help.Instructions, "nothing is offered about another harm")

	long := strings.Repeat("pitying me ", 60) + "at all"
	answer(saved.ID, "a first try")
	help = answer(saved.ID, long)
	assert.Contains(t, help.Instructions, long, "the newest line is the last to be left out")
	assert.Equal(t, 1, help.LeftOut)
	assert.Equal(t, Must((&guidance.Service{DB: m.DB}).Get(ctx, m.ada))(t).Short.Text, help.Instructions)
	saved = Must(m.chat.Get(ctx, m.ada, saved.ID))(t)
	assert.Equal(t, 1, saved.Flags)
	assert.NotNil(t, saved.Turns[1].Flag)

	assert.False(t, answer(saved.ID, "").Guided)
	Refused(t, Err(m.chat.Answer(ctx, m.ada, saved.ID, chat.Answer{Avoid: strings.Repeat("a", 1001)})), models.KindInvalid, "avoid")
	Refused(t, Err(m.chat.Answer(ctx, m.bo, saved.ID, chat.Answer{Avoid: "mine"})), models.KindNotFound)
}

func TestAWeekLaterTheMemberIsAskedOnce(t *testing.T) {
	dbtest.OnBoth(t, func(t *testing.T, dialect database.Dialect) {
		m, ctx := startMoments(t, dialect), t.Context()
		after := func(d time.Duration) {
			m.Advance(d)
			require.NoError(t, m.chat.AskCheckIns(ctx))
		}
		waiting := func(actor models.Actor) []chat.CheckIn {
			return Must(m.chat.CheckIns(ctx, actor, models.Paging{}))(t).Items
		}
		unread := func(actor models.Actor) int { return Must(notify.Unread(m.Read(), actor.ID))(t) }
		reply := func(actor models.Actor, id models.ID, answer models.CheckInAnswer) error {
			return m.chat.AnswerCheckIn(ctx, actor, id, chat.CheckInReply{Answer: answer})
		}
		first := m.save(m.ada, chat.Pasted{Text: "First"}).ID
		m.Advance(time.Second)
		second := m.save(m.ada, chat.Pasted{Text: "Second"}).ID
		Must(m.chat.Answer(ctx, m.ada, second, chat.Answer{Avoid: "pitying me"}))(t)
		m.save(m.ada, chat.Pasted{Text: "https://chatgpt.com/share/1"})
		declined := m.save(m.bo, chat.Pasted{Text: "Third"}).ID
		Must((&notify.Service{DB: m.DB}).Choose(ctx, m.bo, notify.Settings{}))(t)
		assert.False(t, Must(m.chat.Help(ctx, m.bo, declined))(t).CheckIn)

		after(week - time.Hour)
		assert.Empty(t, waiting(m.ada))
		after(2 * time.Hour)
		require.Len(t, waiting(m.ada), 2)
		assert.Equal(t, "pitying me", waiting(m.ada)[0].Avoid)
		assert.Equal(t, 1, unread(m.ada), "one notification stands for both")
		assert.Empty(t, waiting(m.bo))
		assert.Zero(t, unread(m.bo))

		Refused(t, reply(m.bo, first, models.HappenedAgain), models.KindNotFound)
		Refused(t, reply(m.ada, first, "perhaps"), models.KindInvalid)
		require.NoError(t, reply(m.ada, first, models.HappenedAgain))
		require.NoError(t, reply(m.ada, second, models.CheckInSkipped))
		after(week)
		assert.Empty(t, waiting(m.ada))
		assert.Zero(t, unread(m.ada))
		events := Must(m.chat.Timeline(ctx, m.ada, models.Paging{}))(t).Items
		assert.Equal(t, []chat.EventKind{chat.EventHappenedAgain, chat.EventFlagged}, []chat.EventKind{events[0].Kind, events[1].Kind})
	})
}
