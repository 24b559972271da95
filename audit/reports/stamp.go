package reports

import (
	"encoding/json"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Stamp changes with the report's words, and with who may see them.
func (r Report) Stamp() models.Stamp {
	return models.StampOf(r.Revision, r.ReportContent, r.Audience, r.Anonymous, r.Shareable, r.Credit, r.Drive, r.InSheet)
}

// Stamp changes with anything that a draft holds. A filing that is not a draft has none.
func (f Filing) Stamp() models.Stamp {
	if f.Draft == "" {
		return ""
	}
	return models.StampOf(f)
}

// CurrentStamp is the Stamp of the actor's view of a report.
func CurrentStamp(tx *database.Tx, actor models.Actor, row models.Report) (models.Stamp, error) {
	latest, err := Latest(tx, row)
	view := Report{Revision: latest.Number, ReportContent: latest.ReportContent, Audience: row.Audience, Shareable: row.Shareable, Credit: row.Credit}
	if view.Anonymous = row.Anonymous; actor.IsMember() {
		view.Drive, view.InSheet = row.DriveID, row.InSheet
	}
	return view.Stamp(), err
}

// CheckSeen refuses an act on a report that has changed since the actor saw it.
func CheckSeen(tx *database.Tx, actor models.Actor, report models.Report) error {
	return models.CheckSeenView(tx.Context(), func() (models.Stamp, error) { return CurrentStamp(tx, actor, report) })
}

func checkDraftSeen(tx *database.Tx, actor models.Actor, id models.ID) error {
	return models.CheckSeenView(tx.Context(), func() (filing Filing, err error) {
		row, err := database.One[models.ReportDraft](policies.Drafts(tx, actor).Where("id = ?", id))
		if err == nil {
			err = json.Unmarshal([]byte(row.Filing), &filing)
		}
		filing.Draft = id
		return filing, err
	})
}
