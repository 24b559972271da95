package reports

import (
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Receptions counts the verifications of reports that came through the viewer's scope, and the comments that the viewer may read.
func Receptions(tx *database.Tx, viewer models.Actor, ids []models.ID) (map[models.ID]models.Reception, error) {
	receptions := make(map[models.ID]models.Reception, len(ids))
	if len(ids) == 0 {
		return receptions, nil
	}
	verifications, err := database.All[models.Verification](tx.Where("report_id IN ?", ids))
	if err != nil {
		return nil, err
	}
	for _, verification := range verifications {
		reception := receptions[verification.ReportID]
		countVerification(&reception.Verifications, verification.Assessment)
		receptions[verification.ReportID] = reception
	}
	var comments []struct {
		ReportID models.ID
		models.CommentCounts
	}
	err = policies.CommentsUnder(tx, viewer).Where("report_id IN ?", ids).Group("report_id").Select(`report_id, count(*) AS total,
		count(*) FILTER (WHERE kind = ?) AS surprise, count(*) FILTER (WHERE kind = ?) AS more_evidence,
		count(*) FILTER (WHERE kind = ?) AS counterpoint, count(*) FILTER (WHERE kind = ?) AS possible_fix`,
		models.CommentSurprise, models.CommentEvidence, models.CommentCounterpoint, models.CommentFix).Scan(&comments).Error
	for _, counted := range comments {
		reception := receptions[counted.ReportID]
		reception.Comments = counted.CommentCounts
		receptions[counted.ReportID] = reception
	}
	return receptions, err
}

func countVerification(counts *models.VerificationCounts, assessment models.Assessment) {
	counts.Total++
	if assessment.Clear {
		counts.Clear++
	}
	if assessment.Understood {
		counts.Understood++
	}
	for _, obstacle := range assessment.Obstacles {
		switch obstacle {
		case models.ObstacleWriting:
			counts.Writing++
		case models.ObstacleReasoning:
			counts.Reasoning++
		case models.ObstacleMismatch:
			counts.Mismatch++
		}
	}
}
