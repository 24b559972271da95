package findings

import (
	"context"

	"auditorium/audit/studies"
	"auditorium/internal/database"
	"auditorium/internal/lists"
	"auditorium/models"
)

// Material is what a received finding offers to a study. It implements studies.Findings.
func (s *Service) Material(ctx context.Context, id models.ID) (studies.Material, error) {
	f, err := s.Whole(ctx, id)
	return studies.Material{
		Advice: models.Advice{Title: f.Title, Text: f.Text, Instead: f.Instead}, Version: f.Version, Studies: f.Studies, UpdatedAt: f.UpdatedAt,
		Reports: lists.Map(f.Reports, func(r Report) studies.ReportMaterial {
			return studies.ReportMaterial{ID: r.ID, Title: r.Title, Graphic: r.Graphic, Evidence: r.Evidence}
		}),
	}, err
}

func (from *sources) readStudies(tx *database.Tx, drafts []draft) (err error) {
	from.studies, err = studies.Published(tx, from.site, lists.Map(drafts, func(d draft) models.ID { return d.VersionID }))
	return err
}

// soundStudies leaves out of a received finding those that no community could have run.
func soundStudies(sent []studies.Study) (sound []studies.Study) {
	for _, study := range sent {
		if study, ok := study.Checked(); ok {
			sound = append(sound, study)
		}
	}
	return sound
}

// followCases has this community's studies of a received finding lose the cases that it has lost.
func followCases(tx *database.Tx, id models.ID, c Content, whole bool) error {
	has := map[models.ID]bool{}
	for _, report := range c.Reports {
		has[report.ID] = true
	}
	for _, study := range c.Studies {
		for _, sent := range study.Cases {
			has[sent.ID] = true
		}
	}
	return studies.FollowFinding(tx, id, has, whole)
}
