// Package peers decides which other servers the instance deals with.
package peers

import (
	"database/sql"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/idna"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// ErrNotAdmitted means that the community's rules keep a server out.
var ErrNotAdmitted = errors.New("this community does not federate with that server")

// Admit returns ErrNotAdmitted unless the instance may deal with the IRI's server. A block beats an allowance.
//
// It runs for every request in either direction, and so asks the database only once.
func (s *Service) Admit(tx *database.Tx, iri string) error {
	domain := Domain(iri)
	var version int
	var strictest sql.Null[models.PeerPolicy] // "block" sorts after "allow".
	err := tx.Raw("SELECT charter_version, (SELECT max(policy) FROM peer_rules WHERE domain IN ?) FROM instance", lineage(domain)).
		Row().Scan(&version, &strictest)
	if err != nil {
		return err
	}
	rules, err := s.Policy.Version(tx, version)
	if err != nil {
		return err
	}
	if mode := rules.Federation.Mode; domain == "" || mode == charter.FederationOff || strictest.V == models.PeerBlocked ||
		mode == charter.FederationAllowlist && strictest.V != models.PeerAllowed {
		return fmt.Errorf("%w: %s", ErrNotAdmitted, domain)
	}
	return nil
}

// Blocked reports whether a block covers the domain.
func Blocked(tx *database.Tx, domain string) (bool, error) {
	return database.Exists(tx.Model(&models.PeerRule{}).Where("domain IN ? AND policy = ?", lineage(domain), models.PeerBlocked))
}

// Domain is the host of an IRI in the one form that rules are matched in: lower case and ASCII, with no port
// and no final dot. It is empty if there is no valid host.
func Domain(iri string) string {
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

// ParseDomain reads a domain as people write one: bare, with a wildcard, or in an address or a handle.
// It is empty if the text is none of those.
func ParseDomain(text string) string {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "://") {
		text, _, _ = strings.Cut(text, "/")
		text = "https://" + strings.TrimPrefix(strings.TrimPrefix(text[strings.LastIndex(text, "@")+1:], "*"), ".")
	}
	return Domain(text)
}

// lineage is the domain and each one that it lies under.
func lineage(domain string) []string {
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
