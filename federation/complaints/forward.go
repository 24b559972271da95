package complaints

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"auditorium/federation/actors"
	"auditorium/federation/vocab"
	"auditorium/governance/ledger"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
)

// Flag is the delivery that Compose makes.
const Flag models.DeliveryKind = "flag"

// Draft is what a moderator tells the moderators of another server.
type Draft struct {
	Reason string `json:"reason" doc:"It is sent in this server's name, and not in yours."`
}

// Server is the domain that a complaint about a received finding or an outside reply would go to.
func (s *Service) Server(ctx context.Context, actor models.Actor, target models.TargetRef) (string, error) {
	if err := policies.RequireModerator(actor); err != nil {
		return "", err
	}
	complaint, err := about(s.DB.Read(ctx), target)
	return policies.PeerDomain(complaint.Owner), err
}

// about is a complaint that is yet to be given a reason. It finds what moderators have hidden, too.
func about(tx *database.Tx, target models.TargetRef) (models.ForwardedComplaint, error) {
	var query *gorm.DB
	switch target.TargetKind {
	case models.TargetFinding:
		query = tx.Table("findings").Select("owner, remote_iri AS object").Joins("JOIN remote_posts ON finding_id = id").Where("withdrawn_at IS NULL")
	case models.TargetReply:
		query = tx.Table("outside_replies").Select("actor AS owner, iri AS object, in_group").Where("NOT deleted")
	default:
		return models.ForwardedComplaint{}, models.NotFound()
	}
	return database.One[models.ForwardedComplaint](query.Where("id = ?", target.TargetID))
}

// Forward sends a complaint to the server that the target came from. It is a moderator's act, and never automatic:
// a member's own complaint could tell that server who they are.
func (s *Service) Forward(ctx context.Context, actor models.Actor, target models.TargetRef, draft Draft) error {
	if err := policies.RequireModerator(actor); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		complaint, err := about(tx, target)
		if err != nil {
			return err
		}
		var problems models.Problems
		complaint.ID, complaint.AuthorID, complaint.Reason = models.NewID(), actor.ID, problems.Required("reason", draft.Reason, maxReason)
		if err := problems.Err(); err != nil {
			return err
		}
		if err := s.Local.Policy.AdmitPeer(tx, complaint.Owner); errors.Is(err, policies.ErrNotAdmitted) {
			return models.Conflict(models.Msg("subscription.error.not_admitted"))
		} else if err != nil {
			return err
		}
		owner, err := actors.Known(tx, complaint.Owner)
		if err != nil {
			return err
		}
		if err := tx.Create(&complaint).Error; err != nil {
			return err
		}
		if err := ledger.Append(tx, models.EntryComplaintForwarded, actor.ID, target.TargetID, ledger.Details{"domain": owner.Domain}); err != nil {
			return err
		}
		return s.Queue.Enqueue(tx, models.Delivery{Inbox: owner.Inbox, Kind: Flag, SubjectID: complaint.ID})
	})
}

// Compose names the account before the post, as Mastodon needs.
func (s *Service) Compose(ctx context.Context, d models.Delivery) (*vocab.Activity, error) {
	complaint, err := database.One[models.ForwardedComplaint](s.DB.Read(ctx).Where("id = ?", d.SubjectID))
	if err != nil {
		return nil, models.IfNotFound(err, nil)
	}
	flag := &vocab.Activity{
		ID: s.Local.ActivityIRI(complaint.ID), Type: vocab.Flag, Actor: s.Local.IRI(models.InstanceActor), Reason: complaint.Reason,
		Object: vocab.Link(complaint.Owner), Also: []vocab.Object{vocab.Link(complaint.Object)},
	}
	if complaint.InGroup {
		// Lemmy takes no report from an Application, and needs one addressed to the community that the post is in.
		flag.Actor, flag.To = s.Local.IRI(models.PublisherActor), []string{s.Local.IRI(models.CommunityActor)}
	}
	return flag, nil
}

// Prune forgets the words of each complaint once it is no longer waiting to be sent.
func (s *Service) Prune(ctx context.Context) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return tx.Where("id NOT IN (SELECT subject_id FROM deliveries WHERE kind = ?)", Flag).Delete(&models.ForwardedComplaint{}).Error
	})
}
