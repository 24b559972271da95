package home

import (
	"cmp"
	"slices"

	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
)

// gathered bounds the notifications that are read to find the subjects shown.
const gathered = 50

// stillCalls leaves out the notifications that ask for something which can no longer be done. Their paths end in their subject's id.
const stillCalls = `CASE
	WHEN kind IN @vote THEN EXISTS (SELECT 1 FROM proposals WHERE state = 'open' AND notifications.path = '/proposals/' || proposals.id)
	WHEN kind = @review THEN EXISTS (SELECT 1 FROM reviews WHERE NOT closed AND notifications.path = '/descriptions/' || description_id)
	WHEN kind = @notice THEN EXISTS (SELECT 1 FROM minority_publications WHERE NOT published AND notifications.path = '/descriptions/' || description_id)
	ELSE kind NOT IN @listed END`

// notifications is the unseen ones about the latest few subjects, with one of each kind for each.
func (s *Service) notifications(tx *database.Tx, actor models.Actor) ([]notify.Notification, error) {
	rows, err := database.All[models.Notification](notify.Unseen(tx, actor.ID).Where(stillCalls, map[string]any{
		"vote":   []models.NoticeKind{models.NoticeCandidate, models.NoticeVoteClosing, models.NoticeVoteAboutYou},
		"review": models.NoticeReviewDue,
		"notice": models.NoticeMinorityNotice,
		// Votes, complaints and juries are listed as they stand now, so their notifications would say the same twice.
		"listed": []models.NoticeKind{
			models.NoticeVoteOpened, models.NoticeVoteExtended, models.NoticeComplaintMade, models.NoticePurgeWanted, models.NoticeJuryDuty,
		},
	}).Limit(gathered))
	if err != nil {
		return nil, err
	}
	var kept []models.Notification
	told := map[string][]models.NoticeKind{}
	for _, row := range rows {
		subject := subjectOf(row.Path)
		if kinds, known := told[subject]; (known || len(told) < shown) && !slices.Contains(kinds, row.Kind) {
			kept, told[subject] = append(kept, row), append(kinds, row.Kind)
		}
	}
	return s.Notifications.Views(tx, actor, kept)
}

// BySubject groups the notifications by what they are about, the newest first.
func (n Needs) BySubject() (groups [][]notify.Notification) {
	for _, notification := range n.Notifications {
		i := slices.IndexFunc(groups, func(group []notify.Notification) bool {
			return subjectOf(group[0].Path) == subjectOf(notification.Path)
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], notification)
	}
	return groups
}

func subjectOf(path string) string { return cmp.Or(recordPath.FindString(path), path) }
