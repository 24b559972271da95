package descriptions

import (
	"context"

	"auditorium/audit/reports"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Link ties a report to a description. A report's author may, as may whoever may edit the description.
func (s *Service) Link(ctx context.Context, actor models.Actor, id, report models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := s.authorizeLink(tx, actor, id, report); err != nil {
			return err
		}
		return link(tx, actor, id, []models.ID{report})
	})
}

// Unlink undoes Link. It changes no finding: leaving one is the report's author's choice, made by withdrawing consent.
func (s *Service) Unlink(ctx context.Context, actor models.Actor, id, report models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := s.authorizeLink(tx, actor, id, report); err != nil {
			return err
		}
		return reports.Unlink(tx, id, report)
	})
}

func (s *Service) authorizeLink(tx *database.Tx, actor models.Actor, id, reportID models.ID) error {
	if err := policies.RequireMember(actor); err != nil {
		return err
	}
	description, err := Find(tx, actor, id)
	if err != nil {
		return err
	}
	report, err := reports.Find(tx, actor, reportID)
	if err != nil || report.By(actor) {
		return err
	}
	_, err = s.Policy.Authorize(tx, actor, charter.EditDescription, policies.Subject{Author: description.AuthorID})
	return err
}

func link(tx *database.Tx, actor models.Actor, description models.ID, ids []models.ID) error {
	ids, err := models.Links("reports", ids)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := reports.Require(tx, actor, id); models.IsKind(err, models.KindNotFound) {
			return models.Invalid("reports", models.Msg("description.error.no_report", "id", string(id)))
		} else if err != nil {
			return err
		}
		if err := reports.Link(tx, description, id); err != nil {
			return err
		}
	}
	return nil
}
