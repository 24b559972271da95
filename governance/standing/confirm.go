package standing

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"gorm.io/gorm"

	"auditorium/audit/descriptions"
	"auditorium/governance/findings"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Confirm records that a backer wants the version that they back to be published. With enough of them, notice is given.
func (s *Service) Confirm(ctx context.Context, actor models.Actor, id models.ID) (Status, error) {
	return s.ConfirmPreviewed(ctx, actor, id, "")
}

// ConfirmPreviewed is Confirm, unless what would be published is no longer the preview with that digest.
func (s *Service) ConfirmPreviewed(ctx context.Context, actor models.Actor, id models.ID, digest string) (Status, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Status, error) {
		backing, err := ownBacking(tx, actor, id)
		if err != nil {
			return Status{}, err
		}
		if err := cmp.Or(policies.RequireGoodStanding(actor), s.requirePreviewed(tx, backing, digest)); err != nil {
			return Status{}, err
		}
		rules, err := s.Policy.Current(tx)
		if err != nil {
			return Status{}, err
		}
		version, err := descriptions.FindVersion(tx, backing.VersionID)
		switch {
		case err != nil:
			return Status{}, err
		case rules.Minority.Publication != charter.ByBackers:
			return Status{}, models.Forbidden(models.Msg("minority.error.by_vote"))
		case version.Standing != models.StandingMinority:
			return Status{}, models.Conflict(models.Msg("minority.error.not_minority"))
		}
		if err := s.Descriptions.Confirm(tx, backing, true); err != nil {
			return Status{}, err
		}
		if err := giveNotice(tx, version, time.Duration(rules.Minority.Notice)); err != nil {
			return Status{}, err
		}
		return s.statusAfterDueSteps(tx, actor, id)
	})
}

func (s *Service) requirePreviewed(tx *database.Tx, backing models.Backing, digest string) error {
	if digest == "" {
		return nil
	}
	now, err := s.Findings.PreviewVersion(tx, backing.DescriptionID, backing.VersionID)
	if err != nil {
		return err
	}
	return now.RequireDigest(digest)
}

// Preview is the version that the actor backs, as outsiders would see it if it were published now.
func (s *Service) Preview(ctx context.Context, actor models.Actor, id models.ID) (findings.Finding, error) {
	tx := s.DB.Read(ctx)
	backing, err := ownBacking(tx, actor, id)
	if err != nil {
		return findings.Finding{}, err
	}
	return s.Findings.PreviewVersion(tx, id, backing.VersionID)
}

// Unconfirm undoes Confirm, and calls a notice off if too few are left. It does not withdraw what has been published.
func (s *Service) Unconfirm(ctx context.Context, actor models.Actor, id models.ID) (Status, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Status, error) {
		backing, err := ownBacking(tx, actor, id)
		if err != nil {
			return Status{}, err
		}
		if err := s.Descriptions.Confirm(tx, backing, false); err != nil {
			return Status{}, err
		}
		return s.statusAfterDueSteps(tx, actor, id)
	})
}

func (s *Service) statusAfterDueSteps(tx *database.Tx, actor models.Actor, id models.ID) (Status, error) {
	if err := takeSteps(tx, s.duePublications); err != nil {
		return Status{}, err
	}
	return s.status(tx, actor, id)
}

func ownBacking(tx *database.Tx, actor models.Actor, id models.ID) (models.Backing, error) {
	if err := policies.RequireMember(actor); err != nil {
		return models.Backing{}, err
	}
	if err := descriptions.Require(tx, actor, id); err != nil {
		return models.Backing{}, err
	}
	backing, err := database.One[models.Backing](descriptions.Held(tx, actor.ID).Where("description_id = ?", id))
	return backing, models.IfNotFound(err, models.Forbidden(models.Msg("minority.error.not_backer")))
}

func confirmations(tx *database.Tx) *gorm.DB { return policies.Backings(tx).Where("confirmed") }

// giveNotice freezes the threshold and the reports, once enough backers have confirmed. Its ledger entry names nobody.
func giveNotice(tx *database.Tx, version models.DescriptionVersion, notice time.Duration) error {
	if given, err := database.Exists(tx.Model(&models.MinorityPublication{}).Where("version_id = ?", version.ID)); err != nil || given {
		return err
	}
	threshold, err := descriptions.Threshold(tx)
	if err != nil {
		return err
	}
	if confirmed, err := database.Count(confirmations(tx).Where("version_id = ?", version.ID)); err != nil || confirmed < threshold {
		return err
	}
	publication := models.MinorityPublication{VersionID: version.ID, DescriptionID: version.DescriptionID, Threshold: threshold, DueAt: tx.Now.Add(notice)}
	if publication.Revisions, err = findings.FreezeRevisions(tx, models.Actor{}, version.DescriptionID, nil); err != nil {
		return err
	}
	if err := tx.Create(&publication).Error; err != nil {
		return err
	}
	if err := tellMembers(tx, models.NoticeMinorityNotice, version.DescriptionID); err != nil {
		return err
	}
	details := ledger.Details{"version": string(version.ID), "threshold": strconv.Itoa(threshold)}
	return ledger.Append(tx, models.EntryMinorityNotice, "", version.DescriptionID, details)
}

func tellMembers(tx *database.Tx, kind models.NoticeKind, description models.ID) error {
	members, err := database.Column[models.ID](policies.Members(tx), "id")
	if err != nil {
		return err
	}
	return notify.Send(tx, kind, models.DescriptionPath(description), members...)
}
