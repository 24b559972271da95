package desk

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

const maxTicketLength = 500

// WorkState is how far the team has come with a finding. It is no response, and the finding's community never sees it.
type WorkState string

// The states.
const (
	Open    WorkState = "open"
	Working WorkState = "working"
	Closed  WorkState = "closed"
)

// WorkStates lists every WorkState, in the order of work.
func WorkStates() []WorkState { return []WorkState{Open, Working, Closed} }

// Work is what the team has noted about a finding.
type Work struct {
	State  WorkState `json:"state" enum:"open,working,closed"`
	Owner  Teammate  `json:"owner,omitzero"`
	Group  string    `json:"group,omitempty"`
	Note   string    `json:"note,omitempty"`
	NoteBy string    `json:"note_by,omitempty" doc:"The handle of whoever last wrote the note."`
	Ticket string    `json:"ticket,omitempty"`
}

// Stamp changes with anything that the team can note.
func (w Work) Stamp() models.Stamp {
	return models.StampOf(w.State, w.Owner.ID, w.Group, w.Note, w.Ticket)
}

// Teammate is a member who can own a finding.
type Teammate struct {
	ID     models.ID `json:"id"`
	Handle string    `json:"handle"`
}

// WorkChange sets the fields that are given. An empty one is cleared.
type WorkChange struct {
	State  *WorkState `json:"state,omitempty" enum:"open,working,closed"`
	Owner  *models.ID `json:"owner,omitempty" doc:"A member's id."`
	Group  *string    `json:"group,omitempty" doc:"Findings with the same name here are a group."`
	Note   *string    `json:"note,omitempty"`
	Ticket *string    `json:"ticket,omitempty" doc:"A link to the team's own tracker."`
}

// BulkChange is one change to several findings.
type BulkChange struct {
	Findings []models.ID `json:"findings" maxItems:"100"`
	WorkChange
}

// Changed counts the findings that a change reached.
type Changed struct {
	Findings int `json:"findings" doc:"Any that was withdrawn meanwhile is left out."`
}

// fields checks the change, and gives each new value by its name in storage.
func (c WorkChange) fields(problems *models.Problems) map[string]string {
	fields := map[string]string{}
	if c.State != nil {
		models.OneOf(problems, "state", *c.State, WorkStates())
		fields["state"] = string(*c.State)
	}
	if c.Owner != nil {
		fields["owner"] = problems.Optional("owner", string(*c.Owner), models.MaxTitle)
	}
	if c.Group != nil {
		fields["group"] = problems.Optional("group", strings.Join(strings.Fields(*c.Group), " "), maxNameLength)
	}
	if c.Note != nil {
		fields["note"] = problems.Optional("note", *c.Note, models.MaxText)
	}
	if c.Ticket != nil {
		fields["ticket"] = problems.Optional("ticket", *c.Ticket, maxTicketLength)
		if link, err := url.Parse(fields["ticket"]); fields["ticket"] != "" && (err != nil || link.Host == "" || link.Scheme != "https" && link.Scheme != "http") {
			problems.Add("ticket", models.Msg("desk.error.ticket"))
		}
	}
	return fields
}

// Change notes the same thing on each of the findings. It raises no public version, so nothing hears of it.
func (s *Service) Change(ctx context.Context, actor models.Actor, change BulkChange) (Changed, error) {
	if err := cmp.Or(policies.RequireMember(actor), policies.RequireGoodStanding(actor)); err != nil {
		return Changed{}, err
	}
	var problems models.Problems
	if len(change.Findings) == 0 {
		problems.Add("findings", models.Msg("desk.error.none_chosen"))
	} else if len(change.Findings) > models.MaxPageSize {
		problems.Add("findings", models.Msg("error.too_many").Int("limit", models.MaxPageSize))
	}
	fields := change.fields(&problems)
	if err := problems.Err(); err != nil {
		return Changed{}, err
	}
	chosen := slices.DeleteFunc(slices.Clone(change.Findings), func(id models.ID) bool { return !models.Storable(string(id)) })
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Changed, error) {
		if owner := fields["owner"]; owner != "" {
			if err := database.Require(policies.Members(tx).Where("members.id = ?", owner)); err != nil {
				return Changed{}, models.IfNotFound(err, models.Invalid("owner", models.Msg("desk.error.owner")))
			}
		}
		standing, err := database.Column[models.ID](policies.Findings(tx).Where("findings.id IN ?", chosen), "findings.id")
		if err != nil || len(standing) == 0 {
			return Changed{}, cmp.Or(err, models.NotFound())
		}
		err = models.CheckSeenView(ctx, func() (*Work, error) {
			work, err := readWork(tx, policies.DeskFields(tx, actor).Where("finding_id = ?", standing[0]))
			return work.of(standing[0]), err
		})
		if err != nil {
			return Changed{}, err
		}
		return Changed{Findings: len(standing)}, storeFields(tx, actor.ID, standing, fields)
	})
}

func storeFields(tx *database.Tx, author models.ID, findings []models.ID, fields map[string]string) error {
	var rows []models.DeskField
	for name, value := range fields {
		for _, finding := range findings {
			rows = append(rows, models.DeskField{FindingID: finding, Name: name, Value: value, AuthorID: author})
		}
	}
	if len(rows) == 0 {
		return nil
	}
	// Words that were sent back unchanged stay their writer's, and go when they do.
	changed := clause.Where{Exprs: []clause.Expression{gorm.Expr("desk_fields.value <> excluded.value")}}
	return tx.Clauses(clause.OnConflict{UpdateAll: true, Where: changed}).Create(&rows).Error
}

// workByFinding has nothing for a finding that nobody has touched: use of.
type workByFinding map[models.ID]Work

func (w workByFinding) of(finding models.ID) *Work {
	work := w[finding]
	work.State = cmp.Or(work.State, Open)
	return &work
}

// readWork leaves unowned whatever belonged to someone who is no longer a member.
func readWork(tx *database.Tx, fields *gorm.DB) (workByFinding, error) {
	rows, err := database.All[struct {
		FindingID                  models.ID
		Name, Value, Author, Owner string
	}](fields.Select("finding_id, name, value, COALESCE((SELECT handle FROM members WHERE id = author_id), '') AS author, COALESCE((?), '') AS owner",
		policies.Members(tx).Select("handle").Where("members.id = desk_fields.value")))
	all := workByFinding{}
	for _, row := range rows {
		work := all[row.FindingID]
		switch row.Name {
		case "state":
			work.State = WorkState(row.Value)
		case "owner":
			if row.Owner != "" {
				work.Owner = Teammate{ID: models.ID(row.Value), Handle: row.Owner}
			}
		case "group":
			work.Group = row.Value
		case "note":
			work.Note, work.NoteBy = row.Value, row.Author
		case "ticket":
			work.Ticket = row.Value
		}
		all[row.FindingID] = work
	}
	return all, err
}
