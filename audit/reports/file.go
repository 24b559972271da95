package reports

import (
	"cmp"
	"context"
	"slices"

	"auditorium/audit/catalog"
	"auditorium/audit/images"
	"auditorium/audit/transcripts"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/lists"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Filing is a new report.
type Filing struct {
	models.ReportContent
	Audience  models.Audience `json:"audience,omitempty" doc:"private, members or public; the charter's default if left out."`
	Anonymous bool            `json:"anonymous,omitempty"`
	Shareable bool            `json:"shareable,omitempty" doc:"Consent to be part of findings, of which other servers may keep copies. Needs the public audience."`
	Credit    bool            `json:"credit,omitempty" doc:"Show the author's handle outside the instance."`

	Pasted       string            `json:"pasted,omitempty" doc:"A chat as it was copied from its page. It is read into one more piece of evidence."`
	Descriptions []models.ID       `json:"descriptions,omitempty" doc:"Descriptions to link. One can stand in place of harm and fix."`
	LeftOut      []models.Evidence `json:"left_out,omitempty" doc:"In a draft, evidence that is marked to be left out. It is never filed."`
	Draft        models.ID         `json:"draft,omitempty" doc:"The draft that this replaces."`

	Drive      models.ID         `json:"drive,omitempty" doc:"The running audit drive that it is for."`
	InSheet    bool              `json:"in_sheet,omitempty" doc:"Consent to a row in the drive's spreadsheet, which members can download."`
	RetryOf    models.ID         `json:"retry_of,omitempty" doc:"The report whose prompts this one tried again."`
	Recurrence models.Recurrence `json:"recurrence,omitempty" doc:"Whether the harm came back: same, partly or different."`
	RetestOf   models.ID         `json:"retest_of,omitempty" doc:"In a draft, the finding whose claimed fix it tests. Filing it does not send the retest."`
}

// ReadPasted turns the pasted chat into evidence.
func (f Filing) ReadPasted() Filing {
	f.Evidence, f.Pasted = append(slices.Clip(f.Evidence), pastedEvidence(f.Pasted)...), ""
	return f
}

// pastedEvidence is empty, or the one chat. What the reader sets aside, such as a sidebar of other chats, stays out.
func pastedEvidence(pasted string) []models.Evidence {
	turns := lists.Map(transcripts.Paste(pasted).Turns, func(t transcripts.Turn) models.Turn { return models.Turn{Role: t.Role, Text: t.Text} })
	if len(turns) == 0 {
		return nil
	}
	return []models.Evidence{{Kind: models.EvidenceConversation, Turns: turns}}
}

// File stores a new report.
func (s *Service) File(ctx context.Context, actor models.Actor, filing Filing) (Report, error) {
	filing = filing.ReadPasted()
	var problems models.Problems
	content := checkContent(&problems, filing.ReportContent)
	return s.change(ctx, actor, func(tx *database.Tx) (models.Report, error) {
		rules, err := s.Policy.Authorize(tx, actor, charter.FileReport, policies.Subject{})
		if err != nil {
			return models.Report{}, err
		}
		if err := checkDraftSeen(tx, actor, filing.Draft); err != nil {
			return models.Report{}, err
		}
		report := models.Report{
			ID: models.NewID(), Moderation: models.ModerationVisible, CreatedAt: tx.Now,
			Audience: cmp.Or(filing.Audience, rules.Content.DefaultAudience), Shareable: filing.Shareable,
		}
		if report.Authorship, err = policies.Sign(actor, filing.Anonymous, filing.Credit); err != nil {
			return models.Report{}, err
		}
		checkHappenedOn(&problems, &content, tx.Now)
		if err := place(tx, &problems, actor, &report, filing); err != nil {
			return models.Report{}, err
		}
		checkSharing(&problems, report)
		checkRequired(&problems, rules, report, content, len(filing.Descriptions) > 0)
		if err := cmp.Or(problems.Err(), checkWidth(rules, report.Audience)); err != nil {
			return models.Report{}, err
		}
		if err := s.addRevision(tx, actor, &report, 1, content); err != nil {
			return models.Report{}, err
		}
		if err := s.connect(tx, actor, report, filing); err != nil {
			return models.Report{}, err
		}
		return report, s.Changed(tx, report)
	})
}

// change reads the report back once the write lock is free, since that means decoding its evidence.
func (s *Service) change(ctx context.Context, actor models.Actor, write func(*database.Tx) (models.Report, error)) (Report, error) {
	report, err := database.Change(ctx, s.DB, write)
	if err != nil {
		return Report{}, err
	}
	return s.view(s.DB.Read(ctx), actor, report)
}

// addRevision makes content the report's latest, and saves the report.
func (s *Service) addRevision(tx *database.Tx, actor models.Actor, report *models.Report, number int, content models.ReportContent) error {
	merges, err := catalog.LoadMerges(tx)
	if err != nil {
		return err
	}
	revision := models.NewRevision(report.ID, number, content)
	report.RevisionID = revision.ID
	tags, err := classifyDiscreetly(tx, report, content, merges)
	if err != nil {
		return err
	}
	if err := tx.Save(report).Error; err != nil {
		return err
	}
	if err := tx.Create(&revision).Error; err != nil {
		return err
	}
	if err := images.AttachToRevision(tx, actor, revision.ID, content.Evidence); err != nil {
		return err
	}
	if err := replaceTags(tx, report.ID, tags); err != nil {
		return err
	}
	// The words are in hand, and need not be read back. A private report's are, since that is how the index learns that they are sealed.
	kind := s.Content()
	if !sealable(*report) {
		kind.Search.Texts = func(*database.Tx, models.ID) ([]string, error) { return textsOf(tx, *report, content) }
	}
	return fulltext.Index(tx, kind, report.ID)
}

// Changed passes on a change to a report that outsiders can see. Call it with the report as it was and as it is.
func (s *Service) Changed(tx *database.Tx, states ...models.Report) error {
	if !slices.ContainsFunc(states, func(r models.Report) bool { return r.Audience == models.AudiencePublic }) {
		return nil
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{Report: states[0].ID})
}

// Recounted is Changed for a report's counts of comments and verifications.
func (s *Service) Recounted(tx *database.Tx, report models.Report) error {
	if report.Audience != models.AudiencePublic {
		return nil
	}
	return s.Jobs.PublicChanged(tx, models.PublicChange{Report: report.ID, Counts: true})
}
