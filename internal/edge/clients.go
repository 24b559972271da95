// Package edge is what stands between the network and every route: limits on rate and on stalling, the cache, and metrics.
package edge

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded-For is believed.
type Proxies []Network

// Network is written as a prefix, or as one address.
type Network struct{ netip.Prefix }

// UnmarshalText implements encoding.TextUnmarshaler.
func (n *Network) UnmarshalText(text []byte) error {
	if one, err := netip.ParseAddr(string(text)); err == nil {
		n.Prefix = netip.PrefixFrom(one, one.BitLen())
	} else if n.Prefix.UnmarshalText(text) != nil {
		return fmt.Errorf("%q is neither an address such as 127.0.0.1 nor a network such as 10.0.0.0/8", text)
	}
	return nil
}

// Client is the address that a request came from, which is used and forgotten: never stored, never logged.
// It is the last hop that is not a trusted proxy, since all before that is the client's own claim.
func (p Proxies) Client(r *http.Request) (client netip.Addr, forwarded bool) {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	client = peer.Addr().Unmap()
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		previous, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !slices.ContainsFunc(p, func(network Network) bool { return network.Contains(client) }) {
			break
		}
		client, forwarded = previous.Unmap(), true
	}
	return client, forwarded
}
