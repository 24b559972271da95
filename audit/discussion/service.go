// Package discussion keeps how members answer a report: comments in threads, and checks that it can be followed.
package discussion

import (
	"context"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Service writes and reads comments and verifications.
type Service struct {
	DB      *database.DB
	Site    models.Site
	Policy  *policies.Policy
	Reports *reports.Service
}

// Part is what one viewer can do, and has done, about one report.
type Part struct {
	MayComment     bool               `json:"may_comment"`
	MayVerify      bool               `json:"may_verify"`
	MayConsent     bool               `json:"may_consent" doc:"The caller wrote the report, and the charter allows the public audience that findings need."`
	Assessment     *models.Assessment `json:"assessment,omitempty" doc:"The caller's own verification."`
	CheckedEarlier bool               `json:"checked_earlier,omitempty" doc:"Some of its verifications are of an earlier revision."`
	AskedToRevise  bool               `json:"asked_to_revise,omitempty" doc:"The caller wrote the report, and someone could not follow its present wording."`
}

// Part is the actor's part in a report's discussion.
func (s *Service) Part(ctx context.Context, actor models.Actor, id models.ID) (Part, error) {
	tx := s.DB.Read(ctx)
	report, err := reports.Find(tx, actor, id)
	if err != nil {
		return Part{}, err
	}
	var part Part
	if report.Verified > 0 {
		part.CheckedEarlier, err = database.Exists(tx.Model(&models.Verification{}).Where("report_id = ? AND revision_id <> ?", id, report.RevisionID))
	}
	if err != nil || !actor.SignedIn() {
		return part, err
	}
	part.MayComment = s.Policy.Allows(tx, actor, charter.Comment, reports.Subject(report))
	if report.By(actor) {
		rules, err := s.Policy.For(tx, actor)
		if err != nil {
			return Part{}, err
		}
		part.MayConsent = rules.Content.WidestAudience == models.AudiencePublic
		part.AskedToRevise, err = askedToRevise(tx, report)
		return part, err
	}
	part.MayVerify = s.Policy.Allows(tx, actor, charter.Verify, reports.Subject(report))
	own, err := database.One[models.Verification](tx.Where("report_id = ? AND member_id = ?", id, actor.ID))
	if err == nil {
		part.Assessment = &own.Assessment
	}
	return part, models.IfNotFound(err, nil)
}

// answerable is a report on which the charter lets the actor take an action.
func (s *Service) answerable(tx *database.Tx, actor models.Actor, id models.ID, action charter.Action) (models.Report, *policies.Rules, error) {
	report, err := reports.Find(tx, actor, id)
	if err != nil {
		return report, nil, err
	}
	rules, err := s.Policy.Authorize(tx, actor, action, reports.Subject(report))
	return report, rules, err
}

// received has the findings that carry a report's counts announced again.
func (s *Service) received(tx *database.Tx, id models.ID) error {
	report, err := database.One[models.Report](tx.Where("id = ? AND shareable", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	return s.Reports.Recounted(tx, report)
}

// tell notifies someone of a comment, unless they wrote it or may not read it.
func tell(tx *database.Tx, kind models.NoticeKind, comment models.Comment, recipient models.ID) error {
	if recipient == comment.AuthorID {
		return nil
	}
	member, err := database.One[models.Member](tx.Where("id = ?", recipient))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	readable, err := database.Exists(policies.Comments(tx, member.Actor(tx.Now)).Where("comments.id = ?", comment.ID))
	if err != nil || !readable {
		return err
	}
	return notify.Send(tx, kind, models.CommentPath(comment.ReportID, comment.ID), recipient)
}
