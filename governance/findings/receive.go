package findings

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"time"

	"auditorium/audit/catalog"
	"auditorium/audit/studies"
	"auditorium/internal/database"
	"auditorium/internal/fulltext"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/models"
)

// received is what is stored of another community's finding.
type received struct {
	Origin  Origin  `json:"origin"`
	Content Content `json:"content"`
}

// Arrival is another community's finding, as federation has authenticated it.
type Arrival struct {
	// IRI is its ActivityPub id, and Actor the community's.
	IRI, Actor  string
	Origin      Origin
	Content     Content
	PublishedAt time.Time
	// Replaces is the record, if any, of the same finding under an earlier id. It stands again under this one.
	Replaces models.Finding
}

// Receive stores a finding, or replaces what is stored of it. Content that no community could have published is refused.
func (s *Service) Receive(tx *database.Tx, arrival Arrival) (models.ID, error) {
	content, err := checkReceived(arrival.Content)
	if err != nil {
		return "", err
	}
	row, err := FindReceived(tx, arrival.IRI)
	switch unknown := models.IsKind(err, models.KindNotFound); {
	case unknown && arrival.Replaces.ID != "":
		row = arrival.Replaces
		row.RemoteIRI, row.WithdrawnAt = arrival.IRI, nil
		if err := tx.Model(&row).Select("remote_iri", "withdrawn_at").Updates(&row).Error; err != nil || row.Moderation == models.ModerationPurged {
			return row.ID, err
		}
	case unknown:
		row = models.Finding{ID: models.NewID(), RemoteIRI: arrival.IRI, RemoteActor: arrival.Actor, Moderation: models.ModerationVisible, CreatedAt: tx.Now}
		// A date in the future would keep it at the head of every list.
		if !arrival.PublishedAt.IsZero() && arrival.PublishedAt.Before(tx.Now) {
			row.CreatedAt = arrival.PublishedAt
		}
	case err != nil || row.WithdrawnAt != nil || row.Moderation == models.ModerationPurged:
		return row.ID, err
	}
	if err := matchEvidence(tx, row.ID, &content); err != nil {
		return row.ID, err
	}
	return row.ID, s.keep(tx, row, received{Origin: arrival.Origin, Content: content})
}

func (s *Service) keep(tx *database.Tx, row models.Finding, stored received) error {
	document, err := json.Marshal(stored)
	if err != nil || string(document) == row.Document {
		return err
	}
	row.Document = string(document)
	if err := tx.Save(&row).Error; err != nil {
		return err
	}
	if err := followCases(tx, row.ID, stored.Content, !stored.Content.Incomplete); err != nil {
		return err
	}
	if err := fulltext.Index(tx, s.Content(), row.ID); err != nil {
		return err
	}
	return s.announceIfChanged(tx, row)
}

// Complete gives an incomplete finding its whole lists of systems, dissent, responses and reports.
func (s *Service) Complete(tx *database.Tx, id models.ID, whole Content) error {
	return s.amend(tx, id, func(c *Content) (err error) {
		c.Systems, c.Dissents, c.Responses, c.Reports = whole.Systems, whole.Dissents, whole.Responses, whole.Reports
		c.Studies, c.Incomplete = whole.Studies, false
		if *c, err = checkReceived(*c); err != nil {
			return err
		}
		return matchEvidence(tx, id, c)
	})
}

// SetPictures replaces the pictures of a received finding. They are given by the place of their piece in Content.Evidence.
func (s *Service) SetPictures(tx *database.Tx, id models.ID, pictures map[int][]models.Picture) error {
	return s.amend(tx, id, func(content *Content) error {
		piece := 0
		for evidence := range content.Evidence() {
			evidence.Images, piece = pictures[piece], piece+1
		}
		return nil
	})
}

// DropConsented takes out of a received finding all that rests on someone's consent. It is for when its origin, or an
// update, cannot be read, so that a withdrawal may have been missed. Dissent and retests stay as counts.
func (s *Service) DropConsented(tx *database.Tx, id models.ID) error {
	if err := cmp.Or(KeepOnlyEvidence(tx, id), followCases(tx, id, Content{}, true)); err != nil {
		return err
	}
	return s.amend(tx, id, func(c *Content) error {
		c.Reports, c.Dissents, c.Credit, c.Incomplete = nil, nil, "", true
		c.Systems, c.HarmTags, c.GroupTags = CatalogueSystems(c.Systems), BuiltInTags(c.HarmTags), BuiltInTags(c.GroupTags)
		for i := range c.Studies {
			c.Studies[i].Cases = nil
		}
		for i := range c.Responses {
			c.Responses[i].Text, c.Responses[i].From, c.Responses[i].Followups = "", "", nil
		}
		return nil
	})
}

func (s *Service) amend(tx *database.Tx, id models.ID, change func(*Content) error) error {
	row, err := database.One[models.Finding](tx.Where("id = ? AND remote_iri <> '' AND document <> ''", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	var stored received
	if err := json.Unmarshal([]byte(row.Document), &stored); err != nil {
		return err
	}
	if err := change(&stored.Content); err != nil {
		return err
	}
	return s.keep(tx, row, stored)
}

// FindReceived is the record of a received finding, whether or not it stands.
func FindReceived(tx *database.Tx, iri string) (models.Finding, error) {
	return database.One[models.Finding](tx.Where("remote_iri = ? AND remote_iri <> ''", iri))
}

// Forget destroys the words of a finding that its origin has withdrawn. The record stays, so that they cannot return.
func (s *Service) Forget(tx *database.Tx, id models.ID) error {
	row, err := database.One[models.Finding](tx.Where("id = ? AND remote_iri <> '' AND withdrawn_at IS NULL", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	row.WithdrawnAt, row.Document = &tx.Now, ""
	if err := tx.Save(&row).Error; err != nil {
		return err
	}
	if err := cmp.Or(KeepOnlyEvidence(tx, id), studies.DropFinding(tx, id)); err != nil {
		return err
	}
	if err := jobs.OutdateCaches(tx); err != nil { // Even a hidden one's page changes, to say that it is gone.
		return err
	}
	return s.announceIfChanged(tx, row)
}

// checkReceived holds a stranger's content to the limits of our own. Labels and votes of a sort that this version
// does not know are left out, so that a newer one can still be read.
func checkReceived(c Content) (Content, error) {
	var p models.Problems
	p.Required("title", c.Title, models.MaxTitle)
	p.Verbatim("text", c.Text, models.MaxText)
	p.Verbatim("instead", c.Instead, models.MaxText)
	p.Verbatim("terms", c.Terms, models.MaxText)
	models.OneOf(&p, "standing", c.Standing, models.Standings())
	c.Severity, c.DissentCount = knownSeverity(c.Severity), max(c.DissentCount, 0)
	c.HarmTags, c.GroupTags = catalog.FitTags(c.HarmTags), catalog.FitTags(c.GroupTags)
	c.Systems = lists.Map(c.Systems, func(system catalog.System) catalog.System {
		return catalog.Resolve(p.Required("systems", system.Name, models.MaxTitle))
	})
	c.Votes = slices.DeleteFunc(c.Votes, func(v Vote) bool {
		return !slices.Contains(models.ProposalKinds(), v.Kind) || min(v.Yes, v.No, v.Abstain, v.Electorate) < 0 ||
			v.State != models.ProposalPassed && v.State != models.ProposalFailed ||
			v.DecidedBy != models.DecidedByMembers && v.DecidedBy != models.DecidedByModerators
	})
	for i, report := range c.Reports {
		p.Required("reports", report.Title, models.MaxTitle)
		c.Reports[i].Severity = knownSeverity(report.Severity)
		if _, ok := new(models.Problems).Day("", report.HappenedOn); !ok {
			c.Reports[i].HappenedOn = ""
		}
		checkSpeakers(&p, report.Evidence)
	}
	for _, dissent := range c.Dissents {
		p.Verbatim("dissents", dissent.Text, models.MaxText)
	}
	c.tidyResponses()
	c.Studies = soundStudies(c.Studies)
	c.tidyLetters()
	return c, p.Err()
}

func knownSeverity(severity models.Severity) models.Severity {
	if slices.Contains(models.Severities(), severity) {
		return severity
	}
	return ""
}

// Evidence yields each piece of each report, in a form that can be changed.
func (c Content) Evidence() iter.Seq[*models.Evidence] {
	return func(yield func(*models.Evidence) bool) {
		for _, report := range c.Reports {
			for i := range report.Evidence {
				if !yield(&report.Evidence[i]) {
					return
				}
			}
		}
	}
}
