package chat

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/audit/images"
	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Transcript is a conversation that was held elsewhere.
type Transcript struct {
	transcripts.Conversation
	Origin models.ConversationOrigin
	// Original is the pasted text that it was read from, if any.
	Original string
	// Media holds the stored file of each image that has one.
	Media map[transcripts.Image]models.ID
}

// Holds reports whether the actor already has a conversation with exactly these turns.
func Holds(tx *database.Tx, actor models.Actor, turns []transcripts.Turn) (bool, error) {
	return database.Exists(policies.Conversations(tx, actor).Where(printed(tx, transcriptPrint(turns))))
}

// printed is the condition that a conversation has a fingerprint, sealed or not.
func printed(tx *database.Tx, fingerprint string) clause.Expr {
	if digest := sealing.Digest(tx.Context(), fingerprint); digest != "" {
		return gorm.Expr("(fingerprint = ? OR fingerprint_digest = ?)", fingerprint, digest)
	}
	return gorm.Expr("fingerprint = ?", fingerprint)
}

// Keep stores a transcript as one of the actor's conversations. A turn past the limit becomes several, and loses nothing.
func Keep(tx *database.Tx, actor models.Actor, t Transcript) (models.ID, error) {
	conversation := models.Conversation{
		ID: models.NewID(), MemberID: actor.ID, Origin: t.Origin, Title: t.Title, System: t.System,
		StartedAt: cmp.Or(t.Started, tx.Now), Fingerprint: transcriptPrint(t.Turns),
		Warnings: warningNames(t.Warnings),
	}
	for _, trace := range t.Context {
		for _, piece := range pieces(trace.Text, models.MaxText) {
			conversation.Context = append(conversation.Context, models.ContextNote{Kind: string(trace.Kind), Text: piece})
		}
	}
	conversation.Context = append(conversation.Context, asideNotes(t.SetAside)...)
	var (
		turns    []models.ConversationTurn
		pictures []models.TurnImage
	)
	for _, turn := range t.Turns {
		first := len(turns)
		for _, piece := range pieces(turn.Text, models.MaxTurn) {
			turns = append(turns, models.ConversationTurn{
				ID: models.NewID(), ConversationID: conversation.ID, Position: len(turns), Role: turn.Role, Text: piece, Model: turn.Model,
			})
		}
		turns[first].Files, turns[first].LeftOut = turn.Files, turn.LeftOut
		for _, image := range turn.Images {
			pictures = append(pictures, models.TurnImage{
				ID: models.NewID(), ConversationID: conversation.ID, TurnID: turns[first].ID, Position: len(pictures),
				ImageID: t.Media[image], Prompt: image.Prompt,
			})
		}
	}
	if err := tx.Create(&conversation).Error; err != nil {
		return "", err
	}
	if t.Original != "" {
		if err := tx.Create(&models.Paste{ConversationID: conversation.ID, Text: t.Original}).Error; err != nil {
			return "", err
		}
	}
	if err := database.CreateAll(tx, turns); err != nil {
		return "", err
	}
	if err := database.CreateAll(tx, pictures); err != nil {
		return "", err
	}
	return conversation.ID, images.EndGracePeriod(tx, slices.Collect(maps.Values(t.Media))...)
}

// pieces cuts text into at least one piece, each of at most limit characters.
func pieces(text string, limit int) []string {
	if len(text) <= limit {
		return []string{text}
	}
	var cut []string
	for piece := range slices.Chunk([]rune(text), limit) {
		cut = append(cut, string(piece))
	}
	return cut
}

func transcriptPrint(turns []transcripts.Turn) string {
	return fingerprint(lists.Map(turns, func(t transcripts.Turn) models.Turn {
		refs := lists.Map(t.Images, func(image transcripts.Image) string { return image.Ref })
		return models.Turn{Role: t.Role, Text: t.Text + strings.Join(refs, " ")}
	}))
}

// fingerprint ignores the space around each turn, which chat apps trim when they send a history back.
func fingerprint(turns []models.Turn) string {
	hash := sha256.New()
	for _, turn := range turns {
		fmt.Fprintf(hash, "%s\x00%s\x00", turn.Role, strings.TrimSpace(turn.Text))
	}
	return hex.EncodeToString(hash.Sum(nil))
}
