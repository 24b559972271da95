package findings

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"auditorium/audit/catalog"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/internal/lists"
	"auditorium/models"
)

// publicState is what an announcement records of a finding. It is zero for one that is withdrawn or hidden.
type publicState struct {
	// digest is a hash of all that outsiders see.
	digest string
	// contributions has the digest of each.
	contributions map[string]bool
	systems       []models.SystemID
}

// DigestOf is the digest under which a view of Get's would be announced. The zero view, of a finding that is gone, has none.
func DigestOf(view Finding) (string, error) {
	if view.ID == "" {
		return "", nil
	}
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(received{Origin: view.Origin, Content: view.Content})
	return hex.EncodeToString(hash.Sum(nil)), err
}

// unsettledDigest is that of no state, so a record that has it is announced by the next Refresh.
func unsettledDigest() string { return string(models.NewID()) }

func stateOf(view Finding) (publicState, error) {
	digest, err := DigestOf(view)
	if err != nil {
		return publicState{}, err
	}
	state := publicState{
		digest: digest, contributions: map[string]bool{},
		systems: lists.Map(CatalogueSystems(view.Systems), func(system catalog.System) models.SystemID { return system.ID }),
	}
	contributions, err := view.Contributions()
	for _, contribution := range contributions {
		state.contributions[contribution.Digest] = true
	}
	return state, err
}

func (p publicState) stands() bool { return p.contributions != nil }

// recordedIn is false of a finding that stands and whose contributions the first release did not record.
func (p publicState) recordedIn(row models.Finding) bool {
	return p.digest == row.Digest && (!p.stands() || row.KeptSystems != nil)
}

// Announce tells followers and webhooks of a finding, if the transaction has changed what outsiders see of it.
func (s *Service) Announce(tx *database.Tx, id models.ID) error {
	row, err := database.One[models.Finding](tx.Where("id = ?", id))
	if err != nil {
		return models.IfNotFound(err, nil)
	}
	return s.announceIfChanged(tx, row)
}

// announceIfChanged leaves a finding that would hold up other writers to Refresh.
func (s *Service) announceIfChanged(tx *database.Tx, row models.Finding) error {
	if err := tx.RequireExclusive(); err != nil {
		return err
	}
	if slow, err := slowToCompose(tx, row); err != nil {
		return err
	} else if slow {
		return s.Jobs.PublicChanged(tx, models.PublicChange{Finding: row.ID})
	}
	return s.composeAndRecord(tx, row)
}

func (s *Service) composeAndRecord(tx *database.Tx, row models.Finding) error {
	var state publicState
	for view, err := range s.eachWith(tx, []models.ID{row.ID}, usualEvidence) {
		if err == nil {
			state, err = stateOf(view)
		}
		if err != nil {
			return err
		}
	}
	return s.record(tx, row, state)
}

func (s *Service) record(tx *database.Tx, row models.Finding, state publicState) error {
	if state.recordedIn(row) {
		return nil
	}
	takenBack, err := noteContributions(tx, row, state)
	if err != nil || state.digest == row.Digest {
		return err
	}
	event := models.FindingUpdated
	switch {
	case !state.stands():
		event = models.FindingWithdrawn
	case row.Digest == "":
		event = models.FindingPublished
	}
	if err := tx.Model(&row).Update("digest", state.digest).Error; err != nil {
		return err
	}
	if err := jobs.OutdateCaches(tx); err != nil {
		return err
	}
	if err := s.Jobs.Enqueue(tx, models.FindingChanged{Finding: row.ID, TakenBack: takenBack}); err != nil || !row.Local() {
		return err
	}
	return s.Jobs.Enqueue(tx, models.FederateFinding{Finding: row.ID, Event: event})
}
