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
	comments, err := database.All[models.Comment](policies.Comments(tx, viewer).Select("report_id", "kind").Where("report_id IN ?", ids))
	for _, comment := range comments {
		reception := receptions[comment.ReportID]
		countComment(&reception.Comments, comment.Kind)
		receptions[comment.ReportID] = reception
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

func countComment(counts *models.CommentCounts, kind models.CommentKind) {
	counts.Total++
	switch kind {
	case models.CommentSurprise:
		counts.Surprise++
	case models.CommentEvidence:
		counts.MoreEvidence++
	case models.CommentCounterpoint:
		counts.Counterpoint++
	case models.CommentFix:
		counts.PossibleFix++
	}
}
