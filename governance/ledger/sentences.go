package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// ByLot is the detail that marks a seat which was settled by the draw.
const ByLot = "by_lot"

// view fills the sentence's {actor}, {subject} and a placeholder for each detail. An entry about a vote has {matter} too.
func (n names) view(printer i18n.Printer, row models.LedgerEntry) Entry {
	sentence := models.Named("ledger.entry", row.Kind).Phrase("actor", n.of(row.ActorID)).Phrase("subject", n.of(row.SubjectID))
	if vote, found := n.votes[row.SubjectID]; found {
		sentence = sentence.Phrase("matter", models.Named("decision.matter", vote.Kind))
		switch {
		case vote.Kind == models.ElectModerators && row.Kind == models.EntryProposalClosed:
			sentence.Key = "ledger.election_closed" // Its ballots are approvals, not yes and no.
		case vote.Matter.LabelOnly && row.Kind == models.EntryProposalEnacted:
			sentence.Key = "ledger.label_only"
		}
	}
	if row.ActorID == "" && strings.HasPrefix(string(row.Kind), "moderation.") {
		sentence = models.Named("ledger.entry", row.Kind).Phrase("actor", models.Msg("ledger.a_jury")).Phrase("subject", n.of(row.SubjectID))
	}
	if row.Details[ByLot] != "" {
		sentence.Key = "ledger.elected_by_lot"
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
		Seq: row.Seq, Kind: row.Kind, Sentence: printer.Print(sentence), About: n.about(printer, row), Path: path,
		Actor: row.ActorID, Subject: row.SubjectID,
		Details: row.Details, CreatedAt: row.CreatedAt, Hash: row.Hash, Signature: row.Signature,
	}
}

// about tells an entry from others with the same sentence.
func (n names) about(printer i18n.Printer, row models.LedgerEntry) string {
	vote, isVote := n.votes[row.SubjectID]
	title := cmp.Or(n.titles[models.ID(row.Details["version"])], n.titles[vote.Matter.Version], n.titles[row.SubjectID])
	switch {
	case row.Details["act"] != "":
		return printer.Print(CaseName(models.ID(row.Details["act"])))
	case row.Kind == models.EntryComplaintDismissed:
		return printer.Print(CaseName(row.SubjectID))
	case title != "":
		return printer.Print(models.Msg("motion.title", "title", title))
	case isVote:
		return cmp.Or(n.handles[vote.SubjectID], vote.Matter.Domain, printer.Print(models.Msg("ledger.vote", "reference", reference(vote.ID))))
	}
	return ""
}

// CaseName is how the ledger and the pages refer to one act of moderation, or to one complaint.
func CaseName(id models.ID) models.Message {
	return models.Msg("ledger.case", "reference", reference(id))
}

// reference is enough of a random id to tell it from the others on a ledger.
func reference(id models.ID) string { return string(id[:min(len(id), 6)]) }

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
