package reports

import (
	"cmp"
	"context"
	"slices"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Patch changes the fields that it has. A change to the words or the evidence makes a new revision.
type Patch struct {
	Title            *string            `json:"title,omitempty"`
	System           *string            `json:"system,omitempty"`
	Observation      *string            `json:"observation,omitempty"`
	HappenedOn       *models.Day        `json:"happened_on,omitempty"`
	Harm             *string            `json:"harm,omitempty"`
	Fix              *string            `json:"fix,omitempty"`
	Context          *string            `json:"context,omitempty"`
	UseCase          *string            `json:"use_case,omitempty"`
	Severity         *models.Severity   `json:"severity,omitempty"`
	HarmTags         *[]models.Tag      `json:"harm_tags,omitempty"`
	GroupTags        *[]models.Tag      `json:"group_tags,omitempty"`
	Evidence         *[]models.Evidence `json:"evidence,omitempty"`
	Pasted           string             `json:"pasted,omitempty" doc:"A chat as it was copied from its page, to add to the evidence."`
	Graphic          *bool              `json:"graphic,omitempty"`
	RelevantToMe     *bool              `json:"relevant_to_me,omitempty"`
	RelevantToOthers *bool              `json:"relevant_to_others,omitempty"`

	Audience  *models.Audience `json:"audience,omitempty" doc:"Narrowing it withdraws consent."`
	Anonymous *bool            `json:"anonymous,omitempty"`
	Shareable *bool            `json:"shareable,omitempty"`
	Credit    *bool            `json:"credit,omitempty"`
	Drive     *models.ID       `json:"drive,omitempty" doc:"A running audit drive to put it in."`
	InSheet   *bool            `json:"in_sheet,omitempty" doc:"Consent to a row in its drive's spreadsheet."`

	PersonAgreed  bool `json:"person_agreed,omitempty" doc:"Your statement that the person agreed. A report recorded for someone else needs it to become public or shareable."`
	KeepPublished bool `json:"keep_published,omitempty" doc:"Leave the published revision in its findings. Otherwise an edit takes the report out of them."`

	// read is Pasted as evidence. It is parsed before the write lock is taken.
	read []models.Evidence
}

// Revise changes the actor's own report. No charter and no suspension stops an author from revising or narrowing what they have shared.
func (s *Service) Revise(ctx context.Context, actor models.Actor, id models.ID, patch Patch) (Report, error) {
	patch.read = pastedEvidence(patch.Pasted)
	return s.change(ctx, actor, func(tx *database.Tx) (models.Report, error) {
		before, err := findOwn(tx, actor, id)
		if err != nil {
			return models.Report{}, err
		}
		if err := cmp.Or(CheckSeen(tx, actor, before), checkMove(tx, actor, before, patch.Drive)); err != nil {
			return models.Report{}, err
		}
		latest, err := Latest(tx, before)
		if err != nil {
			return models.Report{}, err
		}
		rules, err := s.Policy.Current(tx)
		if err != nil {
			return models.Report{}, err
		}
		var problems models.Problems
		report, content := patch.sharing(before), checkContent(&problems, patch.content(latest.ReportContent))
		checkHappenedOn(&problems, &content, tx.Now)
		checkAgreement(&problems, before, report, patch.PersonAgreed)
		edited, widened := !models.Same(content, latest.ReportContent), wider(report.Audience, before.Audience)
		checkSharing(&problems, report)
		if edited || widened {
			described, err := database.Exists(tx.Model(&models.DescriptionReport{}).Where("report_id = ?", id))
			if err != nil {
				return models.Report{}, err
			}
			checkRequired(&problems, rules, report, content, described)
		}
		if widened {
			err = authorizeWidening(tx, &problems, rules, actor, report)
		} else {
			_, err = policies.Sign(actor, report.Anonymous && !before.Anonymous, false)
		}
		if err := cmp.Or(problems.Err(), err); err != nil {
			return models.Report{}, err
		}
		if edited {
			err = s.addRevision(tx, actor, &report, latest.Number+1, content)
		} else {
			err = saveUnedited(tx, before, &report)
		}
		if err != nil {
			return models.Report{}, err
		}
		if err := followConsent(tx, before, report, patch.KeepPublished); err != nil {
			return models.Report{}, err
		}
		if err := cmp.Or(s.followLock(tx, before, report), forgetIfNarrowed(tx, before, report), s.narrowRetries(tx, before, report.Audience)); err != nil {
			return models.Report{}, err
		}
		return report, s.Changed(tx, before, report)
	})
}

// authorizeWidening asks of a report that reaches more people what was asked when it was filed.
func authorizeWidening(tx *database.Tx, p *models.Problems, rules *policies.Rules, actor models.Actor, report models.Report) error {
	_, err := policies.Sign(actor, report.Anonymous, false)
	return cmp.Or(
		rules.Authorize(tx, actor, charter.FileReport, policies.Subject{}), checkWidth(rules, report.Audience), err,
		checkRetryAudience(tx, p, report))
}

// Withdraw destroys the actor's own report, with every revision.
func (s *Service) Withdraw(ctx context.Context, actor models.Actor, id models.ID) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error { return s.WithdrawIn(tx, actor, id) })
}

// WithdrawIn is Withdraw as part of a larger act.
func (s *Service) WithdrawIn(tx *database.Tx, actor models.Actor, id models.ID) error {
	report, err := findOwn(tx, actor, id)
	if err != nil {
		return err
	}
	if err := s.narrowRetries(tx, report, models.AudiencePrivate); err != nil {
		return err
	}
	return s.Destroy(tx, report)
}

// Destroy removes a report and all that hangs on it, and has the findings that showed it announced again.
func (s *Service) Destroy(tx *database.Tx, report models.Report) error {
	linked, err := database.Column[models.ID](tx.Table("findings").Distinct().
		Joins("JOIN finding_reports ON finding_id = findings.id JOIN report_revisions ON report_revisions.id = revision_id").
		Where("report_revisions.report_id = ?", report.ID), "findings.description_id")
	if err != nil {
		return err
	}
	studied, err := database.Column[models.ID](tx.Table("studies").Distinct().Joins("JOIN study_cases ON study_id = studies.id").
		Where("report_id = ? AND description_id IS NOT NULL", report.ID), "description_id")
	if err != nil {
		return err
	}
	for _, description := range append(linked, studied...) {
		if err := s.Jobs.PublicChanged(tx, models.PublicChange{Description: description}); err != nil {
			return err
		}
	}
	if err := tx.Delete(&report).Error; err != nil {
		return err
	}
	return s.Changed(tx, report)
}

// followConsent lets an earlier revision last only while consent is unbroken, since consent is given to the words that the author sees.
func followConsent(tx *database.Tx, before, after models.Report, keepPublished bool) error {
	unbroken := before.Shareable && after.Shareable
	if unbroken && before.RevisionID == after.RevisionID {
		return nil
	}
	return retireEarlier(tx, after, unbroken && keepPublished)
}

// retireEarlier keeps every revision but the latest out of findings, for good.
func retireEarlier(tx *database.Tx, report models.Report, keepPublished bool) error {
	earlier := tx.Model(&models.ReportRevision{}).Where("report_id = ? AND id <> ?", report.ID, report.RevisionID)
	if keepPublished {
		earlier = earlier.Where("NOT EXISTS (?)", policies.FindingsWithRevision(tx))
	}
	return earlier.Update("publishable", false).Error
}

func findOwn(tx *database.Tx, actor models.Actor, id models.ID) (models.Report, error) {
	if err := policies.RequireAccount(actor); err != nil {
		return models.Report{}, err
	}
	report, err := Find(tx, actor, id)
	if err == nil && !report.By(actor) {
		err = models.Forbidden(models.Msg("report.error.not_yours"))
	}
	return report, err
}

func (p Patch) sharing(report models.Report) models.Report {
	models.Apply(&report.Audience, p.Audience)
	report.Shareable = report.Shareable && report.Audience == models.AudiencePublic
	models.Apply(&report.Shareable, p.Shareable)
	models.Apply(&report.Anonymous, p.Anonymous)
	models.Apply(&report.Credit, p.Credit)
	if p.Drive != nil && *p.Drive != report.DriveID {
		report.DriveID, report.InSheet = *p.Drive, false // Consent was to the other drive's spreadsheet.
	}
	models.Apply(&report.InSheet, p.InSheet)
	report.InSheet = report.InSheet && report.DriveID != ""
	report.Credit = report.Credit && !report.Anonymous
	return report
}

func (p Patch) content(c models.ReportContent) models.ReportContent {
	models.Apply(&c.Title, p.Title)
	models.Apply(&c.System, p.System)
	models.Apply(&c.Observation, p.Observation)
	models.Apply(&c.HappenedOn, p.HappenedOn)
	models.Apply(&c.Harm, p.Harm)
	models.Apply(&c.Fix, p.Fix)
	models.Apply(&c.Context, p.Context)
	models.Apply(&c.UseCase, p.UseCase)
	models.Apply(&c.Severity, p.Severity)
	models.Apply(&c.HarmTags, p.HarmTags)
	models.Apply(&c.GroupTags, p.GroupTags)
	models.Apply(&c.Evidence, p.Evidence)
	c.Evidence = append(slices.Clip(c.Evidence), p.read...)
	models.Apply(&c.Graphic, p.Graphic)
	models.Apply(&c.RelevantToMe, p.RelevantToMe)
	models.Apply(&c.RelevantToOthers, p.RelevantToOthers)
	return c
}
