// Package peers keeps the community's rules about other servers. Policy.AdmitPeer applies them.
package peers

import (
	"strings"

	"golang.org/x/net/publicsuffix"

	"auditorium/policies"
)

// ParseDomain reads a domain as people write one: bare, with a wildcard, or in an address or a handle.
// It is empty if the text is none of those.
func ParseDomain(text string) string {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "://") {
		text, _, _ = strings.Cut(text, "/")
		text = "https://" + strings.TrimPrefix(strings.TrimPrefix(text[strings.LastIndex(text, "@")+1:], "*"), ".")
	}
	return policies.PeerDomain(text)
}

// isTopLevel reports whether a name is one like com or co.uk, a rule on which would cover thousands of strangers.
func isTopLevel(domain string) bool {
	suffix, official := publicsuffix.PublicSuffix(domain)
	return domain != "localhost" && !strings.ContainsAny(domain, ".:") || official && suffix == domain
}
