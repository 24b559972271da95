package outbox

import (
	"slices"

	"auditorium/federation/vocab"
	"auditorium/internal/lists"
)

// The room for a finding's structure. The rest of a document's limits is for its text and its wrappers.
const (
	structureBytes   = 850 << 10
	structureObjects = 440
	// mostLabels bounds the systems and the votes of a finding that they alone would make too large.
	mostLabels = 100
)

// abridge fits a finding into one document; Parts has the rest. Dissent has the first claim on the room,
// then come responses, the studies' figures, the reports' words, and last their evidence.
func abridge(whole vocab.Content) (part vocab.Content, abridged bool) {
	room := vocab.Budget{Bytes: structureBytes, Objects: structureObjects}
	if !slices.ContainsFunc(whole.Reports, func(r vocab.Report) bool { return r.Omitted != nil }) && vocab.Spend(&room, whole) {
		return whole, false
	}
	part = whole
	part.Reports, part.Dissents, part.Responses, part.Studies = nil, nil, nil, nil
	if !vocab.Spend(&room, part) {
		part.Systems, part.Votes = part.Systems[:min(len(part.Systems), mostLabels)], part.Votes[:min(len(part.Votes), mostLabels)]
		vocab.Spend(&room, part)
	}

	part.Dissents, part.Responses = inHalf(&room, whole.Dissents), inHalf(&room, whole.Responses)
	part.Studies = inHalf(&room, lists.Map(whole.Studies, func(study vocab.Study) vocab.Study {
		study.Cases = nil
		return study
	}))
	var evidence [][]vocab.Evidence
	for _, report := range whole.Reports {
		pieces := report.Evidence
		if report.Evidence, report.Omitted = nil, nil; vocab.Spend(&room, report) {
			part.Reports, evidence = append(part.Reports, report), append(evidence, pieces)
		}
	}
	for i, pieces := range evidence {
		for _, piece := range pieces {
			if vocab.Spend(&room, piece) {
				part.Reports[i].Evidence = append(part.Reports[i].Evidence, piece)
			} else if piece.Turns = flaggedExchanges(piece.Turns); len(piece.Turns) > 0 && vocab.Spend(&room, piece) {
				part.Reports[i].Evidence = append(part.Reports[i].Evidence, piece)
			}
		}
	}
	return part, true
}

// inHalf is the items that fit in half of the room.
func inHalf[T any](room *vocab.Budget, items []T) []T {
	half := vocab.Budget{Bytes: room.Bytes / 2, Objects: room.Objects / 2}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !vocab.Spend(&half, item) || !vocab.Spend(room, item) })
}

// flaggedExchanges keeps each flagged turn with the one before it, and counts what lies between.
func flaggedExchanges(turns []vocab.Turn) []vocab.Turn {
	var kept []vocab.Turn
	omitted := 0
	for i, turn := range turns {
		omitted += turn.OmittedBefore
		if !turn.Flagged && (i+1 == len(turns) || !turns[i+1].Flagged) {
			omitted++
			continue
		}
		turn.OmittedBefore, omitted = omitted, 0
		kept = append(kept, turn)
	}
	return kept
}
