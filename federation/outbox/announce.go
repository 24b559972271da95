package outbox

import (
	"cmp"
	"slices"
	"time"

	"auditorium/federation/actors"
	"auditorium/internal/database"
	"auditorium/models"
)

// listener is an inbox with a reason to hear of a finding.
type listener struct {
	Inbox, Actor string
	// Target is whom it follows. It is empty for a holder, and for the community that the finding was taken up from.
	Target models.LocalActor
	State  models.FollowState
	LeftAt *time.Time
	// Holds marks a server that is known to have a copy.
	Holds bool
}

// deliveries is what the listener is sent about a change.
func (l listener) deliveries(c change) []models.Delivery {
	auditorium := actors.IsAuditorium(l.Actor)
	if auditorium {
		// It reads the dissent from the finding, and keeps no earlier versions, so nothing need be posted afresh for it.
		if c.post.DissentID != "" || c.reposted && c.event == models.FindingWithdrawn {
			return nil
		}
		if c.reposted {
			c.event = models.FindingUpdated
		}
		l.Holds = l.Holds || c.post.AliasID != "" && l.LeftAt != nil
		c.post.ID = cmp.Or(c.post.AliasID, c.post.ID)
	}
	var deliveries []models.Delivery
	for _, kind := range l.forms(c) {
		if kind == bareUpdate && auditorium && c.takesBack {
			kind = retraction
		}
		deliveries = append(deliveries, models.Delivery{Inbox: l.Inbox, Kind: kind, SubjectID: c.post.ID})
	}
	return deliveries
}

// forms has one that does not follow hear only of posts that it may hold.
func (l listener) forms(c change) []models.DeliveryKind {
	isFinding, active := c.post.DissentID == "", l.State == models.FollowActive
	inGroup := active && l.Target == models.CommunityActor
	sent := active && (isFinding || l.Target != "")
	holds := sent || l.Holds || l.LeftAt != nil && l.LeftAt.After(c.post.CreatedAt)
	var forms []models.DeliveryKind
	add := func(kind models.DeliveryKind, applies bool) {
		if applies {
			forms = append(forms, kind)
		}
	}
	switch c.event {
	case models.FindingPublished:
		add(wrappedCreate, inGroup)
		add(boost, inGroup && isFinding)
		add(bareCreate, sent && !inGroup)
	case models.FindingUpdated:
		add(bareUpdate, holds)
		add(wrappedUpdate, inGroup)
	case models.FindingWithdrawn:
		add(bareDelete, holds)
		add(wrappedDelete, inGroup)
		add(undoBoost, inGroup && isFinding)
	}
	return forms
}

// address has each inbox told each thing once.
func address(listeners []listener, changes ...change) []models.Delivery {
	var deliveries []models.Delivery
	queued := map[models.Delivery]bool{}
	for _, c := range changes {
		for _, l := range listeners {
			for _, d := range l.deliveries(c) {
				if !queued[d] {
					queued[d], deliveries = true, append(deliveries, d)
				}
			}
		}
	}
	return deliveries
}

func listenersOf(tx *database.Tx, finding models.ID) ([]listener, error) {
	followers, err := database.All[listener](tx.Table("followers").
		Select("shared_inbox AS inbox, min(followers.actor) AS actor, target, state, left_at").Group("shared_inbox, target, state, left_at").
		Joins("JOIN remote_actors ON remote_actors.iri = followers.actor").Where("target <> ?", models.InstanceActor))
	if err != nil {
		return nil, err
	}
	holders, err := database.All[listener](tx.Table("holders").Select("inbox, actor, TRUE AS holds").Where("finding_id = ?", finding))
	if err != nil {
		return nil, err
	}
	origins, err := originOf(tx, finding)
	return slices.Concat(followers, holders, origins), err
}

// originOf is the community, if any, whose finding this one was taken up from.
func originOf(tx *database.Tx, finding models.ID) ([]listener, error) {
	origins, err := database.All[listener](tx.Table("findings ours").Select("shared_inbox AS inbox, iri AS actor").Where("ours.id = ?", finding).
		Joins("JOIN provenances ON provenances.description_id = ours.description_id").
		Joins("JOIN findings theirs ON theirs.id = provenances.finding_id").
		Joins("JOIN remote_actors ON remote_actors.iri = theirs.remote_actor"))
	for i := range origins {
		origins[i].State = models.FollowActive
	}
	return origins, err
}
