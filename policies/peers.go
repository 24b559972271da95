package policies

import (
	"database/sql"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
	"gorm.io/gorm"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// Unblocked narrows a query to the rows whose remote actor, in the given column, is not on a blocked server.
func Unblocked(query *gorm.DB, column string) *gorm.DB {
	return query.Where("NOT EXISTS (SELECT 1 FROM remote_actors barred WHERE barred.iri = " + column + " AND barred.blocked)")
}

// ErrNotAdmitted means that the community's rules keep a server out.
var ErrNotAdmitted = errors.New("this community does not federate with that server")

// AdmitPeer returns ErrNotAdmitted unless the instance may deal with the IRI's server. A block beats an allowance.
//
// It runs for every request in either direction, and so asks the database only once.
func (p *Policy) AdmitPeer(tx *database.Tx, iri string) error {
	domain := PeerDomain(iri)
	var version int
	var strictest sql.Null[models.PeerPolicy] // "block" sorts after "allow".
	err := tx.Raw("SELECT charter_version, (SELECT max(policy) FROM peer_rules WHERE domain IN ?) FROM instance", CoveringDomains(domain)).
		Row().Scan(&version, &strictest)
	if err != nil {
		return err
	}
	rules, err := p.Version(tx, version)
	if err != nil {
		return err
	}
	if mode := rules.Federation.Mode; domain == "" || mode == charter.FederationOff || strictest.V == models.PeerBlocked ||
		mode == charter.FederationAllowlist && strictest.V != models.PeerAllowed {
		return fmt.Errorf("%w: %s", ErrNotAdmitted, domain)
	}
	return nil
}

// PeerBlocked reports whether a block covers the domain.
func PeerBlocked(tx *database.Tx, domain string) (bool, error) {
	return database.Exists(tx.Model(&models.PeerRule{}).Where("domain IN ? AND policy = ?", CoveringDomains(domain), models.PeerBlocked))
}

// PeerDomain is the host of an IRI in the one form that rules are matched in: lower case and ASCII, with no port
// and no final dot. It is empty if there is no valid host.
func PeerDomain(iri string) string {
	parsed, err := url.Parse(iri)
	if err != nil {
		return ""
	}
	if address, err := netip.ParseAddr(parsed.Hostname()); err == nil {
		return address.Unmap().WithZone("").String()
	}
	name, err := idna.Lookup.ToASCII(parsed.Hostname())
	if name = strings.TrimSuffix(name, "."); err != nil || len(name) > 253 || !hostName.MatchString(name) {
		return ""
	}
	return name
}

var hostName = regexp.MustCompile(`^[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*$`)

// CoveringDomains is the domain and each one that it lies under.
func CoveringDomains(domain string) []string {
	domains := []string{domain}
	if _, err := netip.ParseAddr(domain); err == nil {
		return domains
	}
	for {
		_, parent, found := strings.Cut(domains[len(domains)-1], ".")
		if !found {
			return domains
		}
		domains = append(domains, parent)
	}
}
