package federationpages

import (
	"github.com/a-h/templ"

	"auditorium/federation/outbox"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) withdrawals(r *page.Request) error {
	list, err := h.Outbox.Withdrawals(r.Context(), r.Actor, "", r.Paging())
	if err != nil {
		return err
	}
	return r.Render(withdrawalsPage(list))
}

// ReportWithdrawals is the part of a report's page that tells its author who was told when it last left a finding.
func ReportWithdrawals(service *outbox.Service) func(*page.Request, models.ID) (templ.Component, error) {
	return func(r *page.Request, report models.ID) (templ.Component, error) {
		latest, err := service.Withdrawals(r.Context(), r.Actor, report, models.Paging{Limit: 1})
		return latestWithdrawal(latest.Items), err
	}
}

// reach says how many servers were told, and how many could not be.
func reach(w outbox.Withdrawal) []models.Message {
	if w.Told+w.Waiting+w.Unreached == 0 {
		return []models.Message{models.Msg("withdrawal.nobody")}
	}
	var lines []models.Message
	if w.Told > 0 {
		lines = append(lines, models.Msg("withdrawal.told").Count(w.Told))
	}
	if w.Waiting > 0 {
		lines = append(lines, models.Msg("withdrawal.waiting").Count(w.Waiting))
	}
	if w.Unreached > 0 {
		lines = append(lines, models.Msg("withdrawal.unreached").Count(w.Unreached))
	}
	if w.Waiting+w.Unreached == 0 {
		lines = append(lines, models.Msg("withdrawal.all_told"))
	}
	return lines
}
