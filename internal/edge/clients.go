// Package edge is what stands between the network and every route: limits on rate and on stalling, the cache, and metrics.
package edge

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// Client is the address that a request came from, which is used and forgotten: never stored, never logged.
// It is the last hop that is not a trusted proxy, since all before that is the client's own claim.
func (p Proxies) Client(r *http.Request) (client netip.Addr, forwarded bool) {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	client = peer.Addr().Unmap()
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		previous, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(client) }) {
			break
		}
		client, forwarded = previous.Unmap(), true
	}
	return client, forwarded
}
