package app

import (
	"context"

	"auditorium/audit/chat"
	"auditorium/audit/descriptions"
	"auditorium/audit/discussion"
	"auditorium/audit/drives"
	"auditorium/audit/examples"
	"auditorium/audit/guidance"
	"auditorium/audit/reports"
	"auditorium/audit/stances"
	"auditorium/audit/studies"
	"auditorium/audit/translations"
	"auditorium/audit/workbench"
	"auditorium/federation/replies"
	"auditorium/governance/dissent"
	"auditorium/governance/members"
	"auditorium/governance/moderation"
	"auditorium/governance/proposals"
	"auditorium/governance/responses"
	"auditorium/internal/content"
)

// declareContents lists every kind of content. Search offers them in this order.
func (a *App) declareContents(context.Context) error {
	a.Contents = content.Kinds{
		a.Reports.Content(), discussion.Content(), descriptions.Content(), dissent.Content(), a.Findings.Content(), drives.Content(),
		reports.DraftContent(), examples.Content(), workbench.Content(), chat.Content(), guidance.Content(), stances.Content(),
		proposals.Content(), proposals.RemarkContent(), a.Responses.Content(), responses.FollowupContent(), replies.Content(),
		members.Content(), moderation.MergeContent(), translations.Content(), studies.Content(a.Jobs),
	}
	return nil
}
