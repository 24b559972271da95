package findings

import (
	"context"

	"auditorium/audit/descriptions"
	"auditorium/models"
)

// PreviewMotion is what outsiders would see if a vote to publish, or to accept and publish, were opened now and passed.
func (s *Service) PreviewMotion(ctx context.Context, actor models.Actor, motion models.Motion) (Finding, error) {
	tx := s.DB.Read(ctx)
	description, err := descriptions.Find(tx, actor, motion.Description)
	if err != nil {
		return Finding{}, err
	}
	reports, err := covered(tx, actor, description.ID, motion.Reports)
	if err != nil {
		return Finding{}, err
	}
	p := Publication{Description: description.ID, Version: description.LatestVersionID, Revisions: latestRevisions(reports)}
	if motion.Kind != models.AcceptDescription {
		version, err := descriptions.FindVersionToPublish(tx, description.ID)
		if err != nil {
			return Finding{}, err
		}
		p.Version = version.ID
	}
	finding, err := s.preview(tx, p)
	return finding.oncePassed(motion.Kind), err
}

// oncePassed gives a preview the standing that the vote would give it.
func (f Finding) oncePassed(kind models.ProposalKind) Finding {
	if kind == models.AcceptDescription {
		f.Standing = models.StandingAccepted
	}
	return f
}
