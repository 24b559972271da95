package outbound

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
)

// ErrRefused means that a request was not made, because its address is out of reach. Trying again will not help.
var ErrRefused = errors.New("address refused")

// Reach says which addresses a client may connect to.
type Reach int

const (
	// PublicOnly is the public internet, over https.
	PublicOnly Reach = iota
	// AlsoPrivate adds loopback, private networks and plain http. Link-local addresses stay out of reach,
	// because that is where cloud providers serve credentials.
	AlsoPrivate
)

// The tables follow IANA's special-purpose address registries.
var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	sharedIPv4 = netip.MustParsePrefix("100.64.0.0/10")
	reserved   = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),          // this network
		netip.MustParsePrefix("100.100.100.200/32"), // a cloud metadata service
		netip.MustParsePrefix("169.254.0.0/16"),     // link-local
		netip.MustParsePrefix("192.0.0.0/24"),       // protocol assignments
		netip.MustParsePrefix("192.0.2.0/24"),       // documentation
		netip.MustParsePrefix("192.88.99.0/24"),     // 6to4 relays
		netip.MustParsePrefix("198.18.0.0/15"),      // benchmarks
		netip.MustParsePrefix("198.51.100.0/24"),    // documentation
		netip.MustParsePrefix("203.0.113.0/24"),     // documentation
		netip.MustParsePrefix("224.0.0.0/3"),        // multicast, reserved and broadcast
		netip.MustParsePrefix("2001::/23"),          // protocol assignments: Teredo, benchmarks
		netip.MustParsePrefix("2001:db8::/32"),      // documentation
		netip.MustParsePrefix("2002::/16"),          // 6to4
		netip.MustParsePrefix("3fff::/20"),          // documentation
		netip.MustParsePrefix("fd00:ec2::/32"),      // a cloud metadata service
	}
)

// CheckAddress returns ErrRefused unless the address is within reach.
func (r Reach) CheckAddress(address netip.Addr) error {
	address = address.Unmap().WithZone("")
	private := address.IsLoopback() || address.IsPrivate() || sharedIPv4.Contains(address)
	switch {
	case slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(address) }):
	case private && r == AlsoPrivate:
		return nil
	case private:
		return fmt.Errorf("%w: %s is on a private network", ErrRefused, address)
	case address.Is4() || globalIPv6.Contains(address):
		return nil
	}
	return fmt.Errorf("%w: %s is reserved", ErrRefused, address)
}

// CheckURL returns ErrRefused for what can be refused without looking up a name.
func (r Reach) CheckURL(target *url.URL) error {
	switch {
	case target.Scheme == "http" && r == PublicOnly:
		return fmt.Errorf("%w: it must use https", ErrRefused)
	case target.Scheme != "http" && target.Scheme != "https", target.Hostname() == "":
		return fmt.Errorf("%w: it is not a web address", ErrRefused)
	}
	if address, err := netip.ParseAddr(target.Hostname()); err == nil {
		return r.CheckAddress(address)
	}
	return nil
}
