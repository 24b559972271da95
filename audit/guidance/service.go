// Package guidance builds the instructions that steer a member's own chats, from what they have adopted and flagged.
// Nothing is inferred, and none of it is sent until they turn it on.
package guidance

import (
	"context"
	"slices"

	"gorm.io/gorm/clause"

	"auditorium/audit/stances"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Service shows and switches a member's guidance.
type Service struct {
	DB       *database.DB
	Stances  *stances.Service
	Findings Findings
}

// Findings reads the words of a finding that stands. Findings lie above this package.
type Findings interface {
	Advice(ctx context.Context, id models.ID) (models.Advice, error)
}

// Guidance is all of a member's guidance.
type Guidance struct {
	Settings
	Text      string `json:"text" doc:"Exactly what is sent while guidance is enabled."`
	Short     Short  `json:"short" doc:"The same, within 1,500 characters, for other products' custom instructions."`
	Lines     []Line `json:"lines"`
	Unadopted int    `json:"unadopted" doc:"How many accepted descriptions the member has not answered."`
}

// Settings are a member's switches.
type Settings struct {
	Enabled          bool `json:"enabled"`
	KeepGatewayChats bool `json:"keep_gateway_chats" doc:"Keep conversations that pass through the gateway, for flagging later."`
}

// Short is guidance made to fit elsewhere.
type Short struct {
	Text      string `json:"text"`
	Shortened int    `json:"shortened" doc:"How many lines are given by their title alone."`
	LeftOut   int    `json:"left_out" doc:"How many lines did not fit."`
}

// Patch changes switches. What is left out stays.
type Patch struct {
	Enabled          *bool `json:"enabled,omitempty"`
	KeepGatewayChats *bool `json:"keep_gateway_chats,omitempty"`
}

// Switch turns one line on or off.
type Switch struct {
	On bool `json:"on"`
}

// For is the text to send with the actor's next turn in a conversation. It is empty while guidance is off.
func For(tx *database.Tx, actor models.Actor, conversation models.ID) (string, error) {
	if settings, err := SettingsOf(tx, actor); err != nil || !settings.Enabled {
		return "", err
	}
	lines, err := linesOf(tx, actor)
	return compose(lines, conversation), err
}

// ToCopy is the actor's guidance for another product, and whether it has a line from any of the given flags or descriptions.
func ToCopy(tx *database.Tx, actor models.Actor, sources []models.ID) (Short, bool, error) {
	lines, err := linesOf(tx, actor)
	return shorten(lines), slices.ContainsFunc(lines, func(line Line) bool { return line.appliesTo("") && slices.Contains(sources, line.ID) }), err
}

// SettingsOf is the actor's switches.
func SettingsOf(tx *database.Tx, actor models.Actor) (Settings, error) {
	var row models.GuidanceSetting
	err := tx.Where("member_id = ?", actor.ID).Find(&row).Error
	return Settings{Enabled: row.Enabled, KeepGatewayChats: row.KeepGatewayChats}, err
}

// Get is the actor's guidance, with the later edits that await their agreement.
func (s *Service) Get(ctx context.Context, actor models.Actor) (Guidance, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Guidance{}, err
	}
	tx := s.DB.Read(ctx)
	settings, err := SettingsOf(tx, actor)
	if err != nil {
		return Guidance{}, err
	}
	lines, err := linesOf(tx, actor)
	if err != nil {
		return Guidance{}, err
	}
	if actor.Scope == models.ScopeExtension {
		// Where a line came from is private history, which that token may add to and not read.
		return Guidance{Settings: settings, Text: compose(lines, ""), Short: shorten(lines)}, nil
	}
	if err := s.findUpdates(tx, actor, lines); err != nil {
		return Guidance{}, err
	}
	unadopted, err := database.Count(policies.Descriptions(tx, actor).
		Where("descriptions.version_id IN (SELECT id FROM description_versions WHERE standing = ?)", models.StandingAccepted).
		Where("descriptions.id NOT IN (?)", policies.Stances(tx, actor).Select("description_id")))
	return Guidance{Settings: settings, Text: compose(lines, ""), Short: shorten(lines), Lines: lines, Unadopted: unadopted}, err
}

// Change sets the actor's switches.
func (s *Service) Change(ctx context.Context, actor models.Actor, patch Patch) (Guidance, error) {
	return s.write(ctx, actor, func(tx *database.Tx) error {
		settings, err := SettingsOf(tx, actor)
		if err != nil {
			return err
		}
		models.Apply(&settings.Enabled, patch.Enabled)
		models.Apply(&settings.KeepGatewayChats, patch.KeepGatewayChats)
		return tx.Save(&models.GuidanceSetting{MemberID: actor.ID, Enabled: settings.Enabled, KeepGatewayChats: settings.KeepGatewayChats}).Error
	})
}

// SwitchLine turns one line on or off. The stance or flag behind it stays as it is.
func (s *Service) SwitchLine(ctx context.Context, actor models.Actor, id models.ID, to Switch) (Guidance, error) {
	return s.write(ctx, actor, func(tx *database.Tx) error {
		lines, err := linesOf(tx, actor)
		switch {
		case err != nil:
			return err
		case !slices.ContainsFunc(lines, func(line Line) bool { return line.ID == id }):
			return models.NotFound()
		case to.On:
			return Unmute(tx, actor, id)
		}
		return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&models.GuidanceMute{MemberID: actor.ID, LineID: id}).Error
	})
}

// Unmute switches a line back on.
func Unmute(tx *database.Tx, actor models.Actor, line models.ID) error {
	return tx.Where("member_id = ? AND line_id = ?", actor.ID, line).Delete(&models.GuidanceMute{}).Error
}

func (s *Service) write(ctx context.Context, actor models.Actor, change func(*database.Tx) error) (Guidance, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return Guidance{}, err
	}
	if err := s.DB.Write(database.KeyedBy(ctx, actor.ID), change); err != nil {
		return Guidance{}, err
	}
	return s.Get(ctx, actor)
}
