package proposals

import (
	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/sealing"
	"auditorium/models"
	"auditorium/policies"
)

// Detail is what a proposal has when it is read by itself, and not in a list.
type Detail struct {
	Wording  *Wording  `json:"wording,omitempty" doc:"The version of a description that the vote is about."`
	Election *Election `json:"election,omitempty"`
	Outcome  *Remark   `json:"outcome,omitempty" doc:"The statement of what was decided, and what happens next."`
	Waiting  bool      `json:"waiting,omitempty" doc:"It passed, and takes effect once an appeal is decided."`
	Blocked  bool      `json:"blocked,omitempty" doc:"It is open, and cannot take effect while a moderator keeps its subject out of view."`
	// OwnReports lets an author consent where they see what would be published.
	OwnReports []OwnReport `json:"own_reports,omitempty" doc:"The caller's reports that an open vote would publish, given their consent."`

	CanWithdraw bool `json:"can_withdraw,omitempty"`
	CanRemark   bool `json:"can_remark,omitempty"`
	CanConclude bool `json:"can_conclude,omitempty"`
}

// Wording is the frozen text of a description.
type Wording struct {
	Description models.ID `json:"description"`
	Version     int       `json:"version"`
	Title       string    `json:"title"`
	Text        string    `json:"text"`
	Instead     string    `json:"instead"`
	Newest      int       `json:"newest_version" doc:"The description's newest version, which the vote may not be about."`
}

// OwnReport is one of the viewer's reports, and whether they have consented to its place in findings.
type OwnReport struct {
	ID        models.ID `json:"id"`
	Title     string    `json:"title"`
	Shareable bool      `json:"shareable"`
	Recorded  bool      `json:"recorded_for_someone_else,omitempty"`
	// Stamp lets a page give consent to this wording and no later one.
	Stamp models.Stamp `json:"-" gorm:"-"`
}

func (s *Service) view(tx *database.Tx, actor models.Actor, proposal models.Proposal) (Proposal, error) {
	view, err := database.Only(s.Views(tx, actor, []models.Proposal{proposal}))
	if err != nil {
		return view, err
	}
	view.CanWithdraw = proposal.State == models.ProposalOpen && mayWithdraw(tx, actor, proposal) == nil
	view.CanRemark, view.CanConclude = mayRemark(actor, proposal) == nil, mayConclude(actor, proposal) == nil
	if view.Waiting, err = s.waits(tx, proposal); err != nil {
		return view, err
	}
	if proposal.State == models.ProposalOpen {
		if view.Blocked, err = s.blocked(tx, proposal); err != nil {
			return view, err
		}
	}
	if view.Wording, err = wordingOf(tx, actor, proposal.Matter.Version); err != nil {
		return view, err
	}
	if view.OwnReports, err = s.ownReports(tx, actor, proposal); err != nil {
		return view, err
	}
	if view.Outcome, err = outcomeOf(tx, actor, proposal.ID); err == nil && proposal.Kind == models.ElectModerators {
		view.Election, err = viewElection(tx, actor, proposal)
	}
	return view, err
}

func wordingOf(tx *database.Tx, actor models.Actor, version models.ID) (*Wording, error) {
	v, err := database.One[models.DescriptionVersion](
		tx.Where("id = ? AND NOT withdrawn AND description_id IN (?)", version, policies.Descriptions(tx, actor).Select("id")))
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	newest, err := database.Only(database.Column[int](
		tx.Model(&models.DescriptionVersion{}).Where("id = (SELECT latest_version_id FROM descriptions WHERE id = ?)", v.DescriptionID), "number"))
	return &Wording{Description: v.DescriptionID, Version: v.Number, Title: v.Title, Text: v.Text, Instead: v.Instead, Newest: newest}, err
}

func (s *Service) ownReports(tx *database.Tx, actor models.Actor, proposal models.Proposal) (own []OwnReport, err error) {
	if proposal.State != models.ProposalOpen || len(proposal.Matter.Revisions) == 0 {
		return nil, nil
	}
	if rules, err := s.Policy.For(tx, actor); err != nil || rules.Content.WidestAudience != models.AudiencePublic {
		return nil, err
	}
	err = policies.Reports(tx, actor).Joins("JOIN report_revisions r ON r.report_id = reports.id").
		Where("reports.author_id = ? AND r.id IN ? AND r.publishable", actor.ID, proposal.Matter.Revisions).
		Select("reports.id, r.title, reports.shareable, reports.recorded" + sealing.From("r.id")).Order("reports.created_at").Scan(&own).Error
	if err != nil {
		return nil, err
	}
	for i := range own {
		report, err := reports.Find(tx, actor, own[i].ID)
		if err == nil {
			own[i].Stamp, err = reports.CurrentStamp(tx, actor, report)
		}
		if err != nil {
			return nil, err
		}
	}
	return own, nil
}
