// Package peers decides which other servers the instance deals with.
package peers

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies/charter"
)

// ErrNotAdmitted means that the community's rules keep a server out.
var ErrNotAdmitted = errors.New("this community does not federate with that server")

// Admit returns ErrNotAdmitted unless the instance may deal with the server of each IRI. A block beats an allowance.
func (s *Service) Admit(tx *database.Tx, iris ...string) error {
	rules, err := s.Policy.Current(tx)
	if err != nil {
		return err
	}
	mode := rules.Federation.Mode
	for _, iri := range iris {
		domain := Domain(iri)
		listed, err := policiesFor(tx, domain)
		if err != nil {
			return err
		}
		if domain == "" || mode == charter.FederationOff || slices.Contains(listed, models.PeerBlocked) ||
			mode == charter.FederationAllowlist && !slices.Contains(listed, models.PeerAllowed) {
			return fmt.Errorf("%w: %s", ErrNotAdmitted, domain)
		}
	}
	return nil
}

func policiesFor(tx *database.Tx, domain string) ([]models.PeerPolicy, error) {
	return database.Column[models.PeerPolicy](tx.Model(&models.PeerRule{}).Where("domain IN ?", lineage(domain)), "policy")
}

// Blocked reports whether a block covers the domain.
func Blocked(tx *database.Tx, domain string) (bool, error) {
	listed, err := policiesFor(tx, domain)
	return slices.Contains(listed, models.PeerBlocked), err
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
