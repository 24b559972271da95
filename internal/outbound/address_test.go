package outbound_test

import (
	"net/netip"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/internal/outbound"
)

// These tests call pure functions. Nothing is dialled.

func TestCheckAddress(t *testing.T) {
	for name, class := range map[string]struct {
		public, private bool
		addresses       []string
	}{
		"public": {true, true, []string{"1.2.3.4", "100.128.0.1", "172.32.0.1", "223.255.255.254", "2a00::1", "::ffff:1.2.3.4"}},
		"private": {false, true, []string{
			"127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1", "10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1", "fd12::1",
		}},
		"link-local":    {false, false, []string{"169.254.1.1", "::ffff:169.254.1.1", "fe80::1", "fe80::1%eth0"}},
		"unspecified":   {false, false, []string{"0.0.0.0", "0.1.2.3", "::"}},
		"documentation": {false, false, []string{"192.0.2.1", "198.51.100.1", "203.0.113.1", "2001:db8::1", "2001:db8::1%eth0", "3fff::1"}},
		"benchmark":     {false, false, []string{"198.18.0.1", "198.19.255.255", "2001:2::1"}},
		"multicast":     {false, false, []string{"224.0.0.1", "ff02::1"}},
		"reserved":      {false, false, []string{"240.0.0.1", "255.255.255.255", "192.0.0.8", "100::1", "fec0::1"}},
		"translated":    {false, false, []string{"64:ff9b::7f00:1", "64:ff9b:1::1", "2001::1", "2002:7f00:1::", "192.88.99.1", "::7f00:1"}},
	} {
		for _, text := range class.addresses {
			address := netip.MustParseAddr(text)
			assert.Equal(t, class.public, outbound.PublicOnly.CheckAddress(address) == nil, "%s %s", name, text)
			assert.Equal(t, class.private, outbound.AlsoPrivate.CheckAddress(address) == nil, "%s %s, private allowed", name, text)
		}
	}
	assert.ErrorIs(t, outbound.AlsoPrivate.CheckAddress(netip.Addr{}), outbound.ErrRefused)
}

func TestCheckURL(t *testing.T) {
	for text, want := range map[string]struct{ public, private bool }{
		"https://peer.example/inbox": {true, true},
		"http://peer.example/inbox":  {false, true},
		"https://[::1]:8443/":        {false, true},
		"https://192.0.2.1/":         {false, false},
		"ftp://peer.example/":        {false, false},
		"file:///notes.txt":          {false, false},
		"https:///inbox":             {false, false},
	} {
		target, err := url.Parse(text)
		require.NoError(t, err)
		assert.Equal(t, want.public, outbound.PublicOnly.CheckURL(target) == nil, text)
		assert.Equal(t, want.private, outbound.AlsoPrivate.CheckURL(target) == nil, text)
	}
}
