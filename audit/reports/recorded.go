package reports

import (
	"cmp"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// CheckRecording returns a report for someone else as it would be stored, or all that is wrong with it.
func CheckRecording(tx *database.Tx, rules *policies.Rules, audience models.Audience, content models.ReportContent) (models.ReportContent, error) {
	var problems models.Problems
	content = checkContent(&problems, content)
	checkHappenedOn(&problems, &content, tx.Now)
	checkRequired(&problems, rules, models.Report{Audience: audience}, content, false)
	return content, cmp.Or(problems.Err(), checkWidth(rules, audience))
}

// Record files a report for someone else. The caller has authorised the actor, and has passed the content through CheckRecording.
func (s *Service) Record(tx *database.Tx, actor models.Actor, audience models.Audience, content models.ReportContent) (models.ID, error) {
	report := models.Report{
		ID: models.NewID(), Authorship: models.Authorship{AuthorID: actor.ID}, Recorded: true,
		Audience: policies.Narrowest(audience, models.AudienceMembers), Moderation: models.ModerationVisible, CreatedAt: tx.Now,
	}
	return report.ID, s.addRevision(tx, actor, &report, 1, content)
}

// HandOver gives a recorded report to the person whom it is about. From now on consent is theirs to give, so it starts without.
func (s *Service) HandOver(tx *database.Tx, before models.Report, to models.Authorship) error {
	report := before
	report.Authorship, report.Recorded, report.Shareable = to, false, false
	if err := tx.Save(&report).Error; err != nil {
		return err
	}
	if err := cmp.Or(s.followLock(tx, before, report), followConsent(tx, before, report, false)); err != nil {
		return err
	}
	return s.Changed(tx, report)
}

// checkAgreement lets someone else's words leave the community only on the recorder's statement that the person agreed.
func checkAgreement(p *models.Problems, before, after models.Report, agreed bool) {
	leaving := after.Shareable && !before.Shareable || after.Audience == models.AudiencePublic && before.Audience != models.AudiencePublic
	if before.Recorded && leaving && !agreed {
		p.Add("person_agreed", models.Msg("report.error.needs_agreement"))
	}
}
