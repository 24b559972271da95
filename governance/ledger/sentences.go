package ledger

import (
	"maps"
	"slices"
	"strings"

	"auditorium/internal/database"
	"auditorium/internal/i18n"
	"auditorium/models"
	"auditorium/policies"
)

// names is what the ids in some entries stand for today.
type names struct {
	handles, paths map[models.ID]string
	votes          map[models.ID]models.Proposal
}

func loadNames(tx *database.Tx, rows []models.LedgerEntry) (n names, err error) {
	var ids []models.ID
	for _, row := range rows {
		ids = append(ids, row.ActorID, row.SubjectID)
		for _, value := range row.Details {
			ids = append(ids, models.ID(value))
		}
	}
	if n.handles, err = policies.Handles(tx, ids); err != nil {
		return n, err
	}
	if n.votes, err = database.Keyed(tx.Select("id", "kind").Where("id IN ?", ids), func(p models.Proposal) models.ID { return p.ID }); err != nil {
		return n, err
	}
	n.paths = map[models.ID]string{}
	for id := range n.votes {
		n.paths[id] = models.ProposalPath(id)
	}
	findings, err := database.Column[models.ID](policies.Findings(tx).Where("findings.id IN ?", ids), "findings.id")
	for _, id := range findings {
		n.paths[id] = models.FindingPath(id)
	}
	return n, err
}

// view fills the sentence's {actor}, {subject} and a placeholder for each detail. An entry about a vote has {matter} too.
func (n names) view(printer i18n.Printer, row models.LedgerEntry) Entry {
	sentence := models.Named("ledger.entry", row.Kind).Phrase("actor", n.of(row.ActorID)).Phrase("subject", n.of(row.SubjectID))
	if vote, found := n.votes[row.SubjectID]; found {
		sentence = sentence.Phrase("matter", models.Named("decision.matter", vote.Kind))
		if vote.Kind == models.ElectModerators && row.Kind == models.EntryProposalClosed {
			sentence.Key = "ledger.election_closed" // Its ballots are approvals, not yes and no.
		}
	}
	path := n.paths[row.SubjectID]
	for _, name := range slices.Sorted(maps.Keys(row.Details)) {
		value := row.Details[name]
		// The catalogue has words for those details that are the values of an enum.
		phrase := models.Named(detailPrefix(name), value)
		if strings.HasPrefix(printer.Print(phrase), i18n.MissingMark) {
			phrase = n.of(models.ID(value))
		}
		if sentence = sentence.Phrase(name, phrase); path == "" {
			path = n.paths[models.ID(value)]
		}
	}
	return Entry{
		Seq: row.Seq, Kind: row.Kind, Sentence: printer.Print(sentence), Path: path, Actor: row.ActorID, Subject: row.SubjectID,
		Details: row.Details, CreatedAt: row.CreatedAt, Hash: row.Hash, Signature: row.Signature,
	}
}

func detailPrefix(detail string) models.Key {
	switch detail {
	case "target":
		return "moderation.target"
	case "role":
		return "member.role"
	}
	return "ledger.detail." + models.Key(detail)
}

// of names a member by their handle, and leaves any other value as it is.
func (n names) of(id models.ID) models.Message {
	switch handle, member := n.handles[id]; {
	case id == "":
		return models.Msg("ledger.the_community")
	case id == models.Operator:
		return models.Msg("ledger.the_operator")
	case !member:
		return models.Msg("ledger.as_it_is", "text", string(id))
	case handle == "":
		return models.Msg("ledger.someone_gone")
	default:
		return models.Msg("ledger.as_it_is", "text", handle)
	}
}
