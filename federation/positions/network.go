package positions

import (
	"context"
	"slices"
	"strings"

	"auditorium/federation/actors"
	"auditorium/federation/subscriptions"
	"auditorium/federation/vocab"
	"auditorium/governance/findings"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/markup"
	"auditorium/internal/notify"
	"auditorium/models"
	"auditorium/policies"
)

// maxCommunities bounds what one finding's page lists.
const maxCommunities = 1000

// Network is a finding's place among communities.
type Network struct {
	BasedOn     *models.Source `json:"based_on,omitempty" doc:"The finding that this one was taken up from."`
	Accepted    int            `json:"accepted"`
	Varied      int            `json:"varied"`
	Disputed    int            `json:"disputed"`
	Communities []Community    `json:"communities" doc:"Those that have published a position on this local finding."`

	TakenUpAs  []models.ID `json:"taken_up_as" doc:"For members: this community's descriptions that came from this received finding."`
	Abridged   bool        `json:"abridged,omitempty" doc:"Some of this received finding was too long to travel."`
	ImagesLeft int         `json:"images_left,omitempty" doc:"How many of its evidence images stayed at its origin."`
}

// Community is one that has published a position.
type Community struct {
	Name     string          `json:"name" doc:"What it calls itself."`
	Server   string          `json:"server"`
	Position models.Position `json:"position" enum:"accepted,varied,disputed"`
	URL      string          `json:"url" doc:"Its own finding."`
}

// Network tells where a finding came from, and what other communities have made of it.
func (s *Service) Network(ctx context.Context, actor models.Actor, id models.ID) (Network, error) {
	tx := s.DB.Read(ctx)
	row, err := database.One[models.Finding](policies.Findings(tx).Where("findings.id = ?", id))
	if err != nil {
		return Network{}, err
	}
	if row.Local() {
		return positionsOn(tx, row)
	}
	post, err := database.One[models.RemotePost](tx.Where("finding_id = ?", id))
	if err != nil {
		return Network{}, err
	}
	left, err := subscriptions.UncopiedImages(tx, id)
	if err != nil {
		return Network{}, err
	}
	ours, err := database.Column[models.ID](policies.Descriptions(tx, actor).
		Where("id IN (SELECT description_id FROM provenances WHERE finding_id = ?)", id).Order("created_at"), "id")
	return Network{BasedOn: post.BasedOn, Abridged: post.Abridged, ImagesLeft: left, TakenUpAs: ours}, err
}

// positionsOn counts each server once, by its latest word, so that none can pass for many communities.
func positionsOn(tx *database.Tx, row models.Finding) (network Network, err error) {
	version, err := database.One[models.DescriptionVersion](tx.Where("id = ?", row.VersionID))
	if err != nil {
		return network, err
	}
	if network.BasedOn, err = SourceOf(tx, row.DescriptionID, version.Text, version.Instead); err != nil {
		return network, err
	}
	uptakes, err := database.All[models.Uptake](policies.Unblocked(tx.Model(&models.Uptake{}), "uptakes.owner").
		Where("finding_id = ? AND endorsed", row.ID).Order("revised_at DESC, iri").Limit(maxCommunities))
	counts := map[models.Position]int{}
	for _, uptake := range uptakes {
		_, server, _ := strings.Cut(vocab.Origin(uptake.IRI), "://")
		if !slices.ContainsFunc(network.Communities, func(c Community) bool { return c.Server == server }) {
			network.Communities = append(network.Communities, Community{Name: uptake.Community, Server: server, Position: uptake.Position, URL: uptake.URL})
			counts[uptake.Position]++
		}
	}
	network.Accepted, network.Varied, network.Disputed = counts[models.PositionAccepted], counts[models.PositionVaried], counts[models.PositionDisputed]
	return network, err
}

// ReceiveNote records the position that another community's finding takes on one of ours.
// The caller has checked that the note comes from its author.
func (s *Service) ReceiveNote(tx *database.Tx, note *vocab.Note) error {
	theirs := note.Finding
	if theirs.BasedOn == nil || !note.IsPublic() {
		return nil
	}
	post, err := s.Local.Post(tx, theirs.BasedOn.Post)
	if err != nil || post.DissentID != "" {
		return models.IfNotFound(err, nil)
	}
	if deleted, err := actors.Retired(tx, note.AttributedTo, note.ID); err != nil || deleted {
		return err
	}
	stored, err := database.One[models.Uptake](tx.Where("iri = ?", note.ID))
	if models.IsKind(err, models.KindNotFound) {
		err = tellAuthor(tx, post.FindingID, note.AttributedTo)
	} else if err == nil && (stored.Owner != note.AttributedTo || !note.Revised().After(stored.RevisedAt)) {
		return nil
	}
	if err != nil {
		return err
	}
	uptake := models.Uptake{
		IRI: note.ID, FindingID: post.FindingID, Owner: note.AttributedTo, Community: markup.Excerpt(theirs.Community, models.MaxTitle),
		URL: note.Page(), Position: theirs.BasedOn.Position, RevisedAt: note.Revised(),
		Endorsed: theirs.Standing == models.StandingAccepted,
	}
	if err := tx.Save(&uptake).Error; err != nil {
		return err
	}
	return jobs.OutdateCaches(tx)
}

// tellAuthor tells the description's author, the first time that a community takes a position on it.
func tellAuthor(tx *database.Tx, finding models.ID, from string) error {
	row, err := findings.FindLocal(tx, finding)
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	if told, err := database.Exists(tx.Model(&models.Uptake{}).Where("finding_id = ? AND owner = ?", finding, from)); err != nil || told {
		return err
	}
	description, err := database.One[models.Description](tx.Where("id = ?", row.DescriptionID))
	if err != nil {
		return err
	}
	return notify.Send(tx, models.NoticeTakenUp, models.FindingPath(finding)+"#communities", description.AuthorID)
}

// ReceiveDelete removes the position that the actor's own finding took or, given the actor's own id, all of theirs.
func (s *Service) ReceiveDelete(tx *database.Tx, actor, iri string) error {
	query := tx.Where("owner = ?", actor)
	if iri != actor {
		query = query.Where("iri = ?", iri)
	}
	if err := database.Affected(query.Delete(&models.Uptake{})); err != nil {
		return models.IfNotFound(err, nil)
	}
	return jobs.OutdateCaches(tx)
}

// RereadAll fetches each position that is held of an actor, and drops those that it no longer serves.
func (s *Service) RereadAll(ctx context.Context, actor string) error {
	held, err := database.Column[string](s.DB.Read(ctx).Model(&models.Uptake{}).Where("owner = ?", actor), "iri")
	if err != nil {
		return err
	}
	for _, iri := range held {
		note, err := actors.GetAs[*vocab.Note](ctx, s.Client, iri)
		if actors.UnlessFinal(err) != nil {
			return err
		}
		stands := err == nil && note.Finding != nil && note.AttributedTo == actor
		err = s.DB.Write(ctx, func(tx *database.Tx) error {
			if stands {
				return s.ReceiveNote(tx, note)
			}
			return s.ReceiveDelete(tx, actor, iri)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
