package chat

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"auditorium/audit/images"
	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
)

const (
	// maxPaste is in characters. It keeps a paste within what the API takes in one request.
	maxPaste = 1_000_000
	// maxWordsBesideLink leaves room for what a share sheet puts before a link, such as the chat's title.
	maxWordsBesideLink = 15
)

// OnlyLink is the warning of a moment that holds a chat's address and not the chat.
const OnlyLink transcripts.Warning = "only_link"

var (
	link      = regexp.MustCompile(`(?i)\b(?:https?://|www\.)\S+`)
	shareLink = regexp.MustCompile(`(?i)\b(?:chatgpt\.com|chat\.openai\.com|claude\.ai|gemini\.google\.com|g\.co/gemini)/\S+`)
)

// Pasted is a moment: text copied from a chat, screenshots of it, or its turns as the extension read them.
type Pasted struct {
	Text   string       `json:"text,omitempty" doc:"Two labels that take turns, such as \"Me:\" and \"AI:\", mark the speakers."`
	Images []models.ID  `json:"images,omitempty" maxItems:"24" doc:"Screenshots, as ids from POST /media. Their text becomes turns, where the instance can read it."`
	Turns  []PastedTurn `json:"turns,omitempty" maxItems:"2000" doc:"In place of text, where the speakers are known."`
	System string       `json:"system,omitempty" doc:"The product, such as ChatGPT."`
}

// PastedTurn is a turn whose speaker is known. It is saved as it is.
type PastedTurn struct {
	Role    models.Speaker `json:"role" enum:"user,assistant"`
	Text    string         `json:"text"`
	Model   string         `json:"model,omitempty"`
	Flagged bool           `json:"flagged,omitempty" doc:"This one felt wrong."`
}

// Paste saves a moment as a private conversation, and asks nothing else.
func (s *Service) Paste(ctx context.Context, actor models.Actor, pasted Pasted) (Conversation, error) {
	if err := policies.RequireMember(actor); err != nil {
		return Conversation{}, err
	}
	if len(pasted.Images) > 0 && actor.Scope == models.ScopeExtension {
		// The answer holds the images' text, and that token may read nothing but guidance.
		return Conversation{}, models.Forbidden(models.Msg("api.error.scope", "scope", string(actor.Scope)))
	}
	transcript, err := pasted.transcript()
	if err != nil {
		return Conversation{}, err
	}
	screenshots, err := ownImages(s.DB.Read(ctx), actor, pasted.Images)
	if err != nil {
		return Conversation{}, err
	}
	if len(screenshots) > 0 {
		ctx = context.WithoutCancel(ctx) // Reading takes seconds, and a phone that is put away must not lose the moment.
		s.addScreenshots(ctx, actor, &transcript, screenshots)
	}
	if len(transcript.Turns) > models.MaxTurns {
		return Conversation{}, tooManyTurns("text")
	}
	id, err := database.Change(database.KeyedBy(ctx, actor.ID), s.DB, func(tx *database.Tx) (models.ID, error) {
		if _, err := ownImages(tx, actor, screenshots); err != nil {
			return "", err
		}
		id, err := Keep(tx, actor, transcript)
		if err != nil {
			return "", err
		}
		if err := flagPasted(tx, actor, id, pasted.Turns); err != nil {
			return "", err
		}
		if !slices.Contains(transcript.Warnings, OnlyLink) {
			if err := planCheckIn(tx, id); err != nil {
				return "", err
			}
		}
		return id, nil
	})
	if err != nil {
		return Conversation{}, err
	}
	return s.load(s.DB.Read(ctx), actor, id)
}

func (p Pasted) transcript() (Transcript, error) {
	var problems models.Problems
	text, system := problems.Optional("text", p.Text, maxPaste), problems.Optional("system", p.System, models.MaxTitle)
	t := Transcript{Origin: models.ConversationPasted, Original: text}
	switch {
	case len(p.Turns) > models.MaxTurns:
		return t, tooManyTurns("turns")
	case len(p.Turns) > 0 && text != "":
		problems.Add("turns", models.Msg("moment.error.text_and_turns"))
	case len(p.Turns) > 0:
		t.Turns = lists.Map(p.Turns, func(turn PastedTurn) transcripts.Turn { return turn.check(&problems) })
		t.Title = transcripts.TitleFrom(t.Turns[0].Text)
	case text == "" && len(p.Images) == 0:
		problems.Add("text", models.Msg("moment.error.empty"))
	}
	if err := problems.Err(); err != nil {
		return t, err
	}
	if text != "" {
		if t.Conversation = transcripts.Paste(text); len(t.Turns) == 0 {
			return t, models.Invalid("text", models.Msg("chat.error.only_labels"))
		}
		if len(p.Images) == 0 && isBareLink(text) {
			t.Warnings = []transcripts.Warning{OnlyLink}
		}
	}
	t.System = cmp.Or(system, t.System)
	return t, nil
}

func (t PastedTurn) check(problems *models.Problems) transcripts.Turn {
	models.OneOf(problems, "turns", t.Role, models.Speakers())
	return transcripts.Turn{
		Role: t.Role, Text: problems.Required("turns", t.Text, models.MaxTurn), Model: problems.Optional("turns", t.Model, models.MaxTitle),
	}
}

// isBareLink is true of addresses alone, and of a chat's address with a few words.
func isBareLink(text string) bool {
	rest := strings.Fields(shareLink.ReplaceAllString(link.ReplaceAllString(text, ""), ""))
	return len(rest) == 0 || len(rest) <= maxWordsBesideLink && shareLink.MatchString(text)
}

// HoldsOnlyLink reports whether the conversation is a chat's address and not the chat.
func (c Conversation) HoldsOnlyLink() bool { return slices.Contains(c.Warnings, string(OnlyLink)) }

// ownImages is the ids, each once and in order, if all are the actor's own images.
func ownImages(tx *database.Tx, actor models.Actor, ids []models.ID) ([]models.ID, error) {
	if len(ids) > images.MaxImages {
		return nil, models.Invalid("images", models.Msg("image.error.too_many").Int("limit", images.MaxImages))
	}
	var distinct []models.ID
	for _, id := range ids {
		if !models.Storable(string(id)) {
			return nil, models.Invalid("images", models.Msg("error.not_text"))
		}
		if err := database.Require(policies.OwnImages(tx, actor).Where("images.id = ?", id)); err != nil {
			return nil, models.IfNotFound(err, models.Invalid("images", models.Msg("image.error.not_yours")))
		}
		if !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
		}
	}
	return distinct, nil
}

func flagPasted(tx *database.Tx, actor models.Actor, conversation models.ID, pasted []PastedTurn) error {
	ids, err := database.Column[models.ID](tx.Model(&models.ConversationTurn{}).Where("conversation_id = ?", conversation).Order("position"), "id")
	if err != nil {
		return err
	}
	var (
		flags     []models.TurnFlag
		revisions []models.TurnFlagRevision
	)
	for i, turn := range pasted {
		if turn.Flagged {
			flag := models.TurnFlag{ID: models.NewID(), MemberID: actor.ID, ConversationID: conversation, TurnID: ids[i]}
			flags, revisions = append(flags, flag), append(revisions, models.TurnFlagRevision{ID: models.NewID(), FlagID: flag.ID, Number: 1})
		}
	}
	if err := database.CreateAll(tx, flags); err != nil {
		return err
	}
	return database.CreateAll(tx, revisions)
}
