// Package policies says who may do and see what. Rights are checked in code, and then the charter is asked through Casbin.
package policies

import (
	"encoding/json"
	"sync/atomic"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// Policy finds the rules in force. The zero Policy is ready to use.
type Policy struct {
	// latest is replaced and never changed: a Casbin enforcer gives wrong answers while it is being edited.
	latest atomic.Pointer[Rules]
}

// Current is the rules in force as tx sees them, whichever process enacted them.
func (p *Policy) Current(tx *database.Tx) (*Rules, error) {
	version, err := database.Only(database.Column[int](tx.Model(&models.Instance{}), "charter_version"))
	if err != nil {
		return nil, err
	}
	return p.Version(tx, version)
}

// For is the rules that were in force when the actor's request began, which usually takes no query.
func (p *Policy) For(tx *database.Tx, actor models.Actor) (*Rules, error) {
	if actor.CharterVersion == 0 {
		return p.Current(tx)
	}
	return p.Version(tx, actor.CharterVersion)
}

// Version is one version of the rules. Version zero is the defaults, which hold until the instance is set up.
func (p *Policy) Version(tx *database.Tx, version int) (*Rules, error) {
	latest := p.latest.Load()
	if latest != nil && latest.Version == version {
		return latest, nil
	}
	document, err := readCharter(tx, version)
	if err != nil {
		return nil, err
	}
	rules, err := Compile(version, document)
	if err != nil {
		return nil, err
	}
	// A version that tx has itself written may yet be rolled back, and its number reused.
	if (latest == nil || version > latest.Version) && !tx.Writing() {
		p.latest.CompareAndSwap(latest, rules)
	}
	return rules, nil
}

// Authorize refuses an action that the rules in force do not allow, and returns those rules otherwise.
func (p *Policy) Authorize(tx *database.Tx, actor models.Actor, action charter.Action, subject Subject) (*Rules, error) {
	rules, err := p.Current(tx)
	if err != nil {
		return nil, err
	}
	return rules, rules.Authorize(tx, actor, action, subject)
}

// Allows reports whether Authorize would let the action through, so that a page offers only what will work.
func (p *Policy) Allows(tx *database.Tx, actor models.Actor, action charter.Action, subject Subject) bool {
	rules, err := p.For(tx, actor)
	return err == nil && rules.Authorize(tx, actor, action, subject) == nil
}

// Adopt puts a charter in force as the next version. Only set-up and a passed amendment call it.
func Adopt(tx *database.Tx, version int, document charter.Charter, proposal models.ID) error {
	return adopt(tx, models.CharterVersion{Version: version, ProposalID: proposal}, document)
}

// AdoptContacts is Adopt for a moderator's change to the contact and the support links.
func AdoptContacts(tx *database.Tx, version int, document charter.Charter) error {
	return adopt(tx, models.CharterVersion{Version: version, ByModerator: true}, document)
}

// AmendedSince reports whether an amendment has followed a version. A moderator's change of contacts is none, or one
// moderator could cancel any open vote on the charter.
func AmendedSince(tx *database.Tx, version int) (bool, error) {
	return database.Exists(tx.Model(&models.CharterVersion{}).Where("version > ? AND NOT by_moderator", version))
}

func adopt(tx *database.Tx, row models.CharterVersion, document charter.Charter) error {
	encoded, err := json.Marshal(document)
	if err != nil {
		return err
	}
	row.Document = string(encoded)
	if err := tx.Create(&row).Error; err != nil {
		return err
	}
	return database.UpdateInstance(tx, "charter_version", row.Version)
}

func readCharter(tx *database.Tx, version int) (charter.Charter, error) {
	if version == 0 {
		return charter.Default("Auditorium"), nil
	}
	row, err := database.One[models.CharterVersion](tx.Where("version = ?", version))
	if err != nil {
		return charter.Charter{}, err
	}
	return charter.Parse([]byte(row.Document))
}
