package chat

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"auditorium/audit/images"
	"auditorium/audit/redaction"
	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/internal/lists"
	"auditorium/internal/ocr"
	"auditorium/models"
	"auditorium/policies"
)

// A screenshot's text is turns like any others: the turn that holds the image, and those that follow it up to the next
// image. So whatever reads a conversation reads its screenshots, and correcting their text is correcting turns.

// readingTime is how long a moment's screenshots may take together, within what proxies wait. The rest go unread.
const readingTime = 45 * time.Second

// addScreenshots puts images, with their text, at the end of a transcript.
func (s *Service) addScreenshots(ctx context.Context, actor models.Actor, t *Transcript, ids []models.ID) {
	ctx, cancel := context.WithTimeout(ctx, readingTime)
	defer cancel()
	// A title made of the text would keep words that are blacked out later.
	t.Title, t.Media = cmp.Or(t.Title, i18n.T(ctx, "moment.screenshot")), map[transcripts.Image]models.ID{}
	for _, id := range ids {
		page, _ := s.readImage(ctx, actor, id)
		turns, system := readLayout(page)
		if len(turns) == 0 {
			turns = []transcripts.Turn{{Role: models.SpeakerAssistant}}
		}
		image := transcripts.Image{Ref: string(id)}
		turns[0].Images, t.Media[image] = []transcripts.Image{image}, id
		t.Turns, t.System = append(t.Turns, turns...), cmp.Or(t.System, system)
	}
}

// readImage does not fail, since saving and blacking out must not depend on it. It says whether it could read.
func (s *Service) readImage(ctx context.Context, actor models.Actor, id models.ID) (ocr.Page, bool) {
	page, err := s.recognise(ctx, actor, id)
	if err != nil {
		s.Log.WarnContext(ctx, "could not read an image's text", "error", err)
	}
	return page, err == nil
}

func (s *Service) recognise(ctx context.Context, actor models.Actor, id models.ID) (ocr.Page, error) {
	image, err := s.Images.Get(ctx, actor, id)
	if err != nil {
		return ocr.Page{}, err
	}
	file, err := s.Images.Open(ctx, actor, id, images.Full)
	if err != nil {
		return ocr.Page{}, err
	}
	defer file.Close()
	return s.OCR.Read(ctx, file, image.Width, image.Height)
}

// Screenshots is the images of a conversation that the member saved.
func (c Conversation) Screenshots() []Image {
	var screenshots []Image
	for _, turn := range c.Turns {
		if c.Origin == models.ConversationPasted {
			screenshots = append(screenshots, turn.Images...)
		}
	}
	return slices.DeleteFunc(screenshots, func(image Image) bool { return image.Media == "" })
}

// isUnreadScreenshot is true of a turn that is there only to hold an image.
func (t Turn) isUnreadScreenshot(origin models.ConversationOrigin) bool {
	return origin == models.ConversationPasted && t.Text == "" && len(t.Images) > 0 && t.Images[0].Media != ""
}

// transcribe gives each screenshot the text of its turns.
func transcribe(turns []Turn) {
	for i, turn := range turns {
		if len(turn.Images) > 0 {
			texts := lists.Map(turnsFrom(turns, i), func(t Turn) string { return t.Text })
			turn.Images[0].Text = strings.TrimSpace(strings.Join(texts, "\n\n"))
		}
	}
}

// turnsFrom is the turns of the screenshot that one turn holds.
func turnsFrom(turns []Turn, holder int) []Turn {
	end := holder + 1
	for end < len(turns) && len(turns[end].Images) == 0 {
		end++
	}
	return turns[holder:end]
}

// BlackOut paints over parts of the actor's own image, wherever it is shown. In the same transaction, the words that
// can no longer be read in it leave its text, and the copies of that text in drafts and reports that show the image.
func (s *Service) BlackOut(ctx context.Context, actor models.Actor, id models.ID, blackout images.Blackout) (images.Image, error) {
	painted, err := s.Images.Paint(ctx, actor, id, blackout)
	if err != nil {
		return images.Image{}, err
	}
	var before ocr.Page
	after, legible := s.readImage(ctx, actor, painted.Copy())
	if legible {
		before, _ = s.readImage(ctx, actor, id)
	}
	return database.Change(database.Bulk(ctx), s.DB, func(tx *database.Tx) (images.Image, error) {
		turns, conversations, err := s.screenshotTurns(tx, actor, id)
		if err != nil {
			return images.Image{}, err
		}
		known := strings.Join(lists.Map(turns, func(t Turn) string { return t.Text }), "\n")
		loss := redaction.NewLoss(layoutText(after), layoutText(before), known)
		if err := hideInTurns(tx, turns, conversations, loss); err != nil {
			return images.Image{}, err
		}
		if err := s.Reports.HideBesideImage(tx, actor, id, loss.Evidence); err != nil {
			return images.Image{}, err
		}
		return s.Images.Replace(tx, actor, painted)
	})
}

// layoutText is a page's words as they would be saved.
func layoutText(page ocr.Page) string {
	turns, _ := readLayout(page)
	return strings.Join(lists.Map(turns, func(t transcripts.Turn) string { return t.Text }), "\n")
}

// screenshotTurns is the turns that hold an image's text, and the conversations that they are in.
func (s *Service) screenshotTurns(tx *database.Tx, actor models.Actor, image models.ID) ([]Turn, []models.ID, error) {
	ids, err := database.Column[models.ID](policies.Conversations(tx, actor).
		Where("origin = ? AND id IN (SELECT conversation_id FROM turn_images WHERE image_id = ?)", models.ConversationPasted, image), "id")
	if err != nil {
		return nil, nil, err
	}
	var turns []Turn
	for _, id := range ids {
		conversation, err := s.load(tx, actor, id)
		if err != nil {
			return nil, nil, err
		}
		for i, turn := range conversation.Turns {
			if len(turn.Images) > 0 && turn.Images[0].Media == image {
				turns = append(turns, turnsFrom(conversation.Turns, i)...)
			}
		}
	}
	return turns, ids, nil
}

func hideInTurns(tx *database.Tx, turns []Turn, conversations []models.ID, loss redaction.Loss) error {
	for _, turn := range turns {
		if err := tx.Model(&models.ConversationTurn{}).Where("id = ?", turn.ID).Update("text", loss.Text(turn.Text)).Error; err != nil {
			return err
		}
	}
	// A hash of the old text would confirm a guess at the missing words.
	return tx.Model(&models.Conversation{}).Where("id IN ?", conversations).Update("fingerprint", "").Error
}
