package sheets

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"auditorium/audit/images"
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/internal/markup"
	"auditorium/internal/sheet"
	"auditorium/models"
	"auditorium/policies"
)

// titleLength is how much of what happened stands in for a missing title.
const titleLength = 80

// Match says how a spreadsheet's rows become reports.
type Match struct {
	Columns    map[Field]string `json:"columns" doc:"From a field to its column's heading. The fields are observation, system, happened_on, images, title, harm, fix, prompt, reply, conversation, use_case, context, severity, harm_tags and group_tags. No other column is kept."`
	Audience   models.Audience  `json:"audience,omitempty" doc:"private or members. If left out, the charter's default, but no wider than members."`
	System     string           `json:"system,omitempty" doc:"For rows that name none."`
	DateOrder  sheet.DateOrder  `json:"date_order,omitempty" doc:"day_first or month_first. Asked for when the dates do not show which."`
	HeadingRow int              `json:"heading_row,omitempty" doc:"The number of the row with the headings, if it is not found without."`
}

// ColumnField names the input for a field's column, in forms and in refusals.
func ColumnField(field Field) string { return "columns." + string(field) }

// matcher reads a waiting spreadsheet by a Match that has been checked.
type matcher struct {
	Match
	contents
	ticket  ticket
	rules   *policies.Rules
	table   sheet.Table
	columns map[Field]int
	// seen counts the rows so far that say the same, since two people can.
	seen map[string]int
}

func (s *Service) newMatcher(ctx context.Context, actor models.Actor, t ticket, match Match) (m *matcher, err error) {
	m = &matcher{Match: match, ticket: t, columns: map[Field]int{}, seen: map[string]int{}}
	if m.rules, err = s.authorize(s.DB.Read(ctx), actor); err != nil {
		return nil, err
	}
	if len(match.Columns) > len(Fields()) {
		return nil, models.Invalid("columns", models.Msg("error.too_many").Int("limit", len(Fields())))
	}
	if m.contents, err = s.open(ctx, t); err != nil {
		return nil, err
	}
	wanted := slices.DeleteFunc(slices.Collect(maps.Values(match.Columns)), func(heading string) bool { return heading == "" })
	if m.table, err = m.Grid.Table(match.HeadingRow, wanted...); err != nil {
		return nil, err
	}
	var p models.Problems
	m.findColumns(&p)
	m.Audience = cmp.Or(m.Audience, policies.Narrowest(m.rules.Content.DefaultAudience, models.AudienceMembers))
	models.OneOf(&p, "audience", m.Audience, []models.Audience{models.AudiencePrivate, models.AudienceMembers})
	m.System = p.Optional("system", m.System, models.MaxTitle)
	if column, dated := m.columns[HappenedOn]; m.DateOrder != "" {
		models.OneOf(&p, "date_order", m.DateOrder, sheet.DateOrders())
	} else if dated {
		var doubtful sheet.Row
		if m.DateOrder, doubtful = m.Grid.OrderOf(m.table.Rows, column); doubtful.Number != 0 {
			p.Add("date_order", models.Msg("sheet.error.date_order", "value", markup.Excerpt(doubtful.At(column), titleLength)).Int("row", doubtful.Number))
		}
	}
	return m, p.Err()
}

func (m *matcher) findColumns(p *models.Problems) {
	for _, field := range slices.Sorted(maps.Keys(m.Columns)) {
		heading := m.Columns[field]
		switch column := m.table.Column(heading); {
		case !slices.Contains(Fields(), field):
			models.OneOf(p, "columns", field, Fields())
		case column >= 0:
			m.columns[field] = column
		case heading != "":
			p.Add(ColumnField(field), models.Msg("sheet.error.no_column", "heading", markup.Excerpt(heading, titleLength)))
		}
	}
	if m.Columns[Observation] == "" {
		p.Add(ColumnField(Observation), models.Msg("sheet.error.choose_column"))
	}
	if m.Columns[System] == "" && strings.TrimSpace(m.System) == "" {
		p.Add(ColumnField(System), models.Msg("sheet.error.choose_system"))
	}
}

// cell is empty for a field that has no column. It takes off the apostrophe that keeps text from being run as a formula.
func (m *matcher) cell(row sheet.Row, field Field) string {
	column, matched := m.columns[field]
	if !matched {
		return ""
	}
	text := row.At(column)
	if bare := strings.TrimPrefix(text, "'"); sheet.Cell(bare) == text {
		return bare
	}
	return text
}

// rows is what importing would do with each row of the table.
func (m *matcher) rows(tx *database.Tx, actor models.Actor) ([]models.SheetRow, error) {
	rows := make([]models.SheetRow, len(m.table.Rows))
	for i, row := range m.table.Rows {
		rows[i] = models.SheetRow{ID: models.NewID(), SheetID: m.ticket.sheet(), Number: row.Number, State: models.RowWaiting}
		var p models.Problems
		pending := m.read(&p, row)
		if m.table.Shifted(row) {
			refuse(&rows[i], &models.Error{Message: models.Msg("sheet.row.shifted")})
			continue
		}
		content, err := reports.CheckRecording(tx, m.rules, m.Audience, pending.Content)
		pending.Content, rows[i].Pending, rows[i].Fingerprint = content, &pending, m.fingerprint(content)
		for _, err := range []error{err, p.Err()} {
			if refusal, refused := errors.AsType[*models.Error](err); refused {
				refuse(&rows[i], refusal)
			}
		}
	}
	return rows, markRepeats(tx, actor, rows)
}

func (m *matcher) read(p *models.Problems, row sheet.Row) models.PendingRow {
	cell := func(field Field) string { return m.cell(row, field) }
	c := models.ReportContent{
		// A row that lacks what happened is refused for that, and not for its title too.
		Title: cmp.Or(cell(Title), markup.Excerpt(cell(Observation), titleLength), "-"), System: cmp.Or(cell(System), m.System),
		Observation: cell(Observation), Harm: cell(Harm), Fix: cell(Fix), Context: cell(Context), UseCase: cell(UseCase),
		Severity: models.Severity(cell(Severity)), HarmTags: split[models.Tag](cell(HarmTags)), GroupTags: split[models.Tag](cell(GroupTags)),
	}
	if c.HappenedOn = m.Grid.Day(cell(HappenedOn), m.DateOrder); c.HappenedOn == "" && cell(HappenedOn) != "" {
		p.Add(string(HappenedOn), models.Msg("sheet.row.not_a_date"))
	}
	var turns []models.Turn
	pictures, keys := m.pictures(p, cell(Images))
	if cell(Prompt) != "" && (cell(Reply) != "" || len(pictures) == 0) {
		turns = append(turns, models.Turn{Role: models.SpeakerUser, Text: cell(Prompt)})
	}
	if cell(Reply) != "" {
		turns = append(turns, models.Turn{Role: models.SpeakerAssistant, Text: cell(Reply)})
	}
	if len(turns) > 0 {
		c.Evidence = append(c.Evidence, models.Evidence{Kind: models.EvidenceConversation, Turns: turns})
	}
	if len(pictures) > 0 {
		piece := models.Evidence{Kind: models.EvidenceImages, Images: pictures}
		if len(turns) == 0 {
			piece.Prompt = cell(Prompt)
		}
		c.Evidence = append(c.Evidence, piece)
	}
	if chat := cell(Conversation); chat != "" {
		c = reports.Filing{ReportContent: c, Pasted: chat}.ReadPasted().ReportContent
	}
	return models.PendingRow{Content: c, Keys: keys}
}

func (m *matcher) pictures(p *models.Problems, cell string) (pictures []models.Picture, keys map[models.ID][]byte) {
	names, keys := split[string](cell), map[models.ID][]byte{}
	if m.image(cell).Part != "" && !slices.ContainsFunc(names[:len(names)-1], func(name string) bool { return m.image(name).Part != "" }) {
		names = []string{cell} // One name with a comma in it.
	}
	if len(names) > images.MaxImages {
		p.Add(string(Images), models.Msg("image.error.too_many").Int("limit", images.MaxImages))
		return nil, nil
	}
	for _, name := range names {
		file := m.image(name)
		if file.Part == "" {
			p.Add(string(Images), file.Problem)
			break
		}
		if keys[file.Part] == nil {
			pictures, keys[file.Part] = append(pictures, models.Picture{Media: string(file.Part)}), m.ticket.key(file.Part)
		}
	}
	return pictures, keys
}

func split[T ~string](cell string) (items []T) {
	for item := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;|\n", r) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, T(item))
		}
	}
	return items
}

// fingerprint is the same for a row however its sheet was saved, and whichever further columns are matched.
func (m *matcher) fingerprint(c models.ReportContent) string {
	said := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %s", strings.Fields(strings.ToLower(c.System)), strings.Fields(c.Observation), c.HappenedOn)))[:32]
	m.seen[said]++
	return fmt.Sprintf("%s-%d", said, m.seen[said])
}

// markRepeats finds the rows that the actor has imported before, or that anyone has imported for members.
func markRepeats(tx *database.Tx, actor models.Actor, rows []models.SheetRow) error {
	for some := range slices.Chunk(rows, 500) {
		known, err := database.Column[string](tx.Model(&models.SheetRow{}).Joins("JOIN sheets ON sheets.id = sheet_id").
			Where("fingerprint IN ?", lists.Map(some, func(row models.SheetRow) string { return cmp.Or(row.Fingerprint, "none") })).
			Where("sheet_rows.state <> ? AND (member_id = ? OR audience = ?)", models.RowWaiting, actor.ID, models.AudienceMembers), "fingerprint")
		if err != nil {
			return err
		}
		for i, row := range some {
			if slices.Contains(known, row.Fingerprint) {
				some[i].State, some[i].Pending, some[i].Fingerprint = models.RowRepeated, nil, ""
			}
		}
	}
	return nil
}

// refuse keeps a row's reasons, and none of its cells.
func refuse(row *models.SheetRow, why *models.Error) {
	row.State, row.Pending, row.Fingerprint = models.RowRefused, nil, ""
	if row.Problems = append(row.Problems, why.Fields...); len(why.Fields) == 0 {
		row.Problems = append(row.Problems, models.FieldError{Message: why.Message})
	}
}
