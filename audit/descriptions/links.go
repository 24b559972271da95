package descriptions

import (
	"context"
	"slices"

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
	ids, err := models.Links("reports", ids, models.MaxReportLinks)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(ids, models.MaxPageSize) {
		seen, err := database.Column[models.ID](policies.Reports(tx, actor).Where("reports.id IN ?", some), "reports.id")
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(some, func(id models.ID) bool { return !slices.Contains(seen, id) }); i >= 0 {
			return models.Invalid("reports", models.Msg("description.error.no_report", "id", string(some[i])))
		}
		if err := reports.Link(tx, description, some...); err != nil {
			return err
		}
	}
	return nil
}
