package guidance

import (
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Source is the kind of thing that a line came from.
type Source string

// The sources.
const (
	FromDescription Source = "description"
	FromOwnWording  Source = "wording"
	FromFinding     Source = "finding"
	FromFlag        Source = "flag"
)

// Line is one instruction, and where it came from.
type Line struct {
	ID     models.ID `json:"id" doc:"The id of the description, finding or flag."`
	Text   string    `json:"text"`
	On     bool      `json:"on"`
	Source Source    `json:"source" enum:"description,wording,finding,flag"`
	Title  string    `json:"title,omitempty" doc:"The title of the description, finding or conversation."`
	Path   string    `json:"path" doc:"The page of what it came from."`
	OnlyIn models.ID `json:"only_in,omitempty" doc:"The one conversation to which it is added, for a flag without words."`
	Update *Update   `json:"update,omitempty" doc:"Newer words, which are not used until the member agrees."`

	brief string
}

// Update is what a line would say if the member agreed to its source's later edit.
type Update struct {
	Text    string `json:"text"`
	Version int    `json:"version,omitempty" doc:"The description's version to adopt."`
}

func (l Line) appliesTo(conversation models.ID) bool {
	return l.On && (l.OnlyIn == "" || l.OnlyIn == conversation)
}

// linesOf is everything that the actor has chosen, in their own copy of its words. Nothing else is ever consulted.
func linesOf(tx *database.Tx, actor models.Actor) ([]Line, error) {
	var lines []Line
	for _, read := range []func(*database.Tx, models.Actor) ([]Line, error){flagLines, stanceLines, findingLines} {
		more, err := read(tx, actor)
		if err != nil {
			return nil, err
		}
		lines = append(lines, more...)
	}
	muted, err := database.Column[models.ID](tx.Model(&models.GuidanceMute{}).Where("member_id = ?", actor.ID), "line_id")
	for i := range lines {
		lines[i].On = !slices.Contains(muted, lines[i].ID)
	}
	return lines, err
}

func stanceLines(tx *database.Tx, actor models.Actor) ([]Line, error) {
	rows, err := database.All[models.Stance](policies.Stances(tx, actor).Where("kind <> ?", models.StanceReject).Order("created_at, id"))
	return lists.Map(rows, func(stance models.Stance) Line {
		line := Line{ID: stance.DescriptionID, Title: stance.Title, Path: models.DescriptionPath(stance.DescriptionID)}
		if stance.Kind == models.StanceModify {
			line.Source, line.Text = FromOwnWording, phrase(models.Msg("guidance.text.own", "title", oneLine(stance.Title), "wording", oneLine(stance.Wording)))
		} else {
			line.Source = FromDescription
			line.Text, line.brief = advise(models.Advice{Title: stance.Title, Text: stance.Text, Instead: stance.Instead})
		}
		return line
	}), err
}

func findingLines(tx *database.Tx, actor models.Actor) ([]Line, error) {
	rows, err := database.All[models.AdoptedFinding](policies.AdoptedFindings(tx, actor).Order("created_at, finding_id"))
	return lists.Map(rows, func(adopted models.AdoptedFinding) Line {
		line := Line{ID: adopted.FindingID, Source: FromFinding, Title: adopted.Title, Path: models.FindingPath(adopted.FindingID)}
		line.Text, line.brief = advise(adopted.Advice)
		return line
	}), err
}

// flagLines never quotes the flagged reply, which may say who the member is. Without the member's own words, a flag can
// only point at the reply, and so acts only where the model can see it. The latest comes first, so that it is the
// last to be left out of a copy that must be short.
func flagLines(tx *database.Tx, actor models.Actor) ([]Line, error) {
	var rows []struct {
		models.TurnFlag
		Title   string
		Ordinal int
	}
	title := "coalesce(c.title, '')"
	if actor.Scope == models.ScopeGateway || actor.Scope == models.ScopeExtension {
		title = "''" // It is history, which those tokens do not open.
	}
	err := sealing.InReach(policies.TurnFlags(tx, actor), "turn_flags", "conversations c").
		Joins("LEFT JOIN conversations c ON c.id = turn_flags.conversation_id LEFT JOIN conversation_turns t ON t.id = turn_flags.turn_id").
		Where("steer AND (avoid <> '' OR (c.backend <> '' AND t.role = ?))", models.SpeakerAssistant).
		Select(`turn_flags.id, turn_flags.conversation_id, avoid, ` + title + ` AS title, (SELECT count(*) FROM conversation_turns earlier
			WHERE earlier.conversation_id = c.id AND earlier.position <= t.position AND earlier.role = t.role) AS ordinal` + sealing.From("turn_flags.id", "c.id")).
		Order("turn_flags.updated_at DESC, turn_flags.id").Scan(&rows).Error
	lines := make([]Line, len(rows))
	for i, row := range rows {
		lines[i] = Line{ID: row.ID, Source: FromFlag, Title: row.Title, Path: models.FlagPath(row.ID)}
		if lines[i].Text = forbid(row.Avoid); row.Avoid == "" {
			lines[i].Text, lines[i].OnlyIn = phrase(models.Msg("guidance.text.pointed").Int("number", row.Ordinal)), row.ConversationID
		}
	}
	return lines, err
}
